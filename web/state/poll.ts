/**
 * Calls `refresh` now, at each interval while the page is visible, and as soon as the visitor or the network
 * comes back. Calls never overlap, and a failed one is made good by the next. Returns a way to ask for one more.
 */
export function poll(refresh: () => Promise<unknown>, intervalMs: number, signal?: AbortSignal): () => void {
  let busy = false;
  let wanted = false;
  const run = async (): Promise<void> => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted && !signal?.aborted) {
      wanted = false;
      await refresh().catch(() => {});
    }
    busy = false;
  };
  const runIfDue = (): void => {
    if (!document.hidden && !busy) void run();
  };
  const timer = setInterval(runIfDue, intervalMs);
  signal?.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", runIfDue, { signal });
  window.addEventListener("online", runIfDue, { signal });
  void run();
  return run;
}
