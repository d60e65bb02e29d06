/** Looks for something, and tries each way of installing it in turn until it is there. */
export async function obtain<Found>(
  find: () => Found | undefined | Promise<Found | undefined>,
  installers: (() => Promise<void>)[],
): Promise<Found | undefined> {
  for (const install of installers) {
    const found = await find();
    if (found) return found;
    await install();
  }
  return find();
}
