const WIDTH = 30;
const PLAIN_STEPS = 10;

/** Works through items one after another, with a bar on standard error: redrawn on a terminal, else in lines. */
export async function withProgress<Item, Result>(
  label: string,
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
) {
  const results: Result[] = [];
  const stepAt = (done: number) => Math.floor((PLAIN_STEPS * done) / items.length);
  for (const item of items) {
    results.push(await work(item));
    const done = results.length;
    const bar = "█".repeat(Math.round((WIDTH * done) / items.length)).padEnd(WIDTH, "░");
    const line = `${label.padEnd(14)}${bar} ${done}/${items.length}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line}${done === items.length ? "\n" : ""}`);
    else if (stepAt(done) > stepAt(done - 1)) console.error(line);
  }
  return results;
}
