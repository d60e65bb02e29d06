import { Worker } from "node:worker_threads";

export type Reply<Result> = ({ result: Result } | { error: Pick<Error, "message" | "stack"> }) & {
  memoryBytes: number;
};

/** Makes this process one of a `ProcessPool`'s: it answers each task with `handle`, and ends with its parent. */
export function serve<Task, Result>(handle: (task: Task) => Promise<Result>): void {
  const [parentPid, memoryMegabytes] = process.argv.slice(2).map(Number);
  if (memoryMegabytes) {
    const workerData = { parentPid, memoryMegabytes };
    new Worker(new URL("./watchdog.js", import.meta.url), { workerData }).unref();
  }
  // Ctrl-C reaches the whole process group, and the parent may still have work to finish.
  process.on("SIGINT", () => {});
  process.on("message", async ({ task }: { task: Task }) => {
    const outcome = await handle(task).then(
      (result) => ({ result }),
      (thrown: unknown) => {
        const { message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
        return { error: { message, stack } };
      },
    );
    const reply: Reply<Result> = { ...outcome, memoryBytes: process.memoryUsage.rss() };
    // With a callback, a parent that has gone is no error.
    process.send?.(reply, () => {});
  });
}
