/** Like `Promise.all`, but a failure waits for the other call: that one is paid for, and should be kept. */
export async function together<First, Second>(
  first: Promise<First>,
  second: Promise<Second>,
): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
