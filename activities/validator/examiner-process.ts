// The program of the child processes that do heavy checks.
import { isDeepStrictEqual } from "node:util";
import { serve } from "../../lib/background/serve.js";
import { Evidence } from "../../lib/checking/evidence.js";
import { perform, type Sources, type Task } from "./examiner.js";

/** One check sends several tasks, and indexing its evidence is most of the work of each. */
let last: { sources: Sources; evidence: Evidence } | undefined;

serve(async ({ sources, ...task }: Task & { sources: Sources }) => {
  if (!last || !isDeepStrictEqual(last.sources, sources))
    last = { sources, evidence: new Evidence(sources.passages, sources.titles) };
  return perform(task, last.evidence);
});
