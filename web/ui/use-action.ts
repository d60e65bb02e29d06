import { useState } from "preact/hooks";
import { messageOf } from "../state/errors.js";

interface Action {
  busy: boolean;
  error: string | null;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs what a control starts, and keeps its failure to be shown beside that control. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const run: Action["run"] = async (work) => {
    setBusy(true);
    setError(null);
    await work().catch((failure: unknown) => setError(messageOf(failure)));
    setBusy(false);
  };
  return { busy, error, run };
}
