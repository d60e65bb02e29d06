import { intervalSeconds } from "../../lib/contract/interval.js";
import type { WatchRequest } from "../../lib/contract/watch.js";
import type { NewWatch, StoredWatch } from "../../lib/store/watches.js";
import { grpcCode } from "../../lib/temporal/temporal.js";
import { deleteSchedule, syncSchedule } from "../../lib/temporal/watches.js";
import { HttpProblem } from "../http/problem.js";
import type { Call } from "../http/route.js";

const LONGEST_INTERVAL_SECONDS = 366 * 86_400;
const INVALID_ARGUMENT = 3;

export function checkedWatch({
  question,
  every,
  cron,
  timeZone = "UTC",
  ...options
}: WatchRequest): NewWatch {
  if ((every === undefined) === (cron === undefined))
    throw new HttpProblem(400, "Give either `every` or `cron`.");
  const seconds = every === undefined ? 1 : intervalSeconds(every);
  if (!seconds || seconds > LONGEST_INTERVAL_SECONDS) {
    throw new HttpProblem(400, "every: must be an interval of up to a year, such as 30m, 6h or 1d.");
  }
  if (cron !== undefined && !/^(@[a-z]+|[\w*,/-]+( +[\w*,/-]+){4})$/.test(cron)) {
    throw new HttpProblem(400, "cron: must have five fields, such as `0 8 * * 1-5`.");
  }
  return { question, every: every ?? null, cron: cron ?? null, timeZone: knownZone(timeZone), options };
}

function knownZone(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new HttpProblem(400, "timeZone: must be an IANA name, such as Europe/Lisbon.");
  }
}

/** Temporal is the judge of a cron expression, and of when it would fire. */
export async function scheduleOrRefuse({ temporal, settings }: Call, watch: StoredWatch): Promise<Date[]> {
  const runs = await syncSchedule(temporal, watch).catch((error: unknown) => {
    const isRefused = error instanceof TypeError || grpcCode(error) === INVALID_ARGUMENT;
    throw isRefused ? new HttpProblem(400, "cron: a field is out of range or misspelt.") : error;
  });
  const least = settings.MIN_WATCH_SECONDS;
  const isTooOften = runs.some(
    (run, index) => Number(runs[index + 1] ?? Infinity) - Number(run) < least * 1000,
  );
  if (runs.length > 0 && !isTooOften) return runs;
  await deleteSchedule(temporal, watch.key, watch.id);
  throw new HttpProblem(
    400,
    isTooOften ? `Runs must be at least ${least} s apart (MIN_WATCH_SECONDS).` : "cron: it would never run.",
  );
}
