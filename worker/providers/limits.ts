import { activityInfo } from "@temporalio/activity";
import type { Providers } from "../../activities/dependencies.js";
import { withGenerate } from "../../lib/providers/model/model.js";
import { FairLimit } from "../fair-limit.js";

/** The providers with a limit each on concurrent calls, shared fairly among users. */
export function withLimits(providers: Providers, concurrency: number): Providers {
  const { model, search, speech } = providers;
  const modelCalls = new FairLimit(() => concurrency);
  // A provider's own line is first come, first served, so it is never given more than it takes at once.
  const searches = new FairLimit(() => Math.min(concurrency, search?.concurrency ?? concurrency));
  const speechCalls = new FairLimit(() => Math.min(concurrency, speech?.concurrency ?? concurrency));
  return {
    ...providers,
    model:
      model &&
      withGenerate(model, (request) =>
        modelCalls.run(currentUser(), request.signal, () => model.generate(request)),
      ),
    search: search && {
      info: search.info,
      isScarce: search.isScarce,
      search: (request) => searches.run(currentUser(), request.signal, () => search.search(request)),
    },
    speech: speech && {
      info: speech.info,
      speak: (request) => speechCalls.run(currentUser(), request.signal, () => speech.speak(request)),
    },
  };
}

/** A conversation's workflow ids begin with `user:`. Checks belong to no user, and share one place in line. */
function currentUser(): string {
  const id = activityInfo().workflowExecution?.workflowId ?? "";
  return id.slice(0, id.indexOf(":") + 1);
}
