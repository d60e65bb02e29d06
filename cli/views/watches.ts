import type { Watch } from "../../client/index.js";
import { shortId } from "../lists.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { moment } from "./words.js";

export function watchesView({ watches }: { watches: Watch[] }, look: Look): string[] {
  if (watches.length === 0) return ["This topic has no watch. `soundcheck watch add` makes one."];
  return watches.flatMap((watch) => watchView(watch, look));
}

export function watchView(watch: Watch, look: Look): string[] {
  const { question, every, cron, timeZone, paused, nextRunAt, lastRun } = watch;
  const facts = [
    every ? `every ${every}` : `${cron} in ${timeZone}`,
    paused ? "paused" : nextRunAt && `next run ${moment(nextRunAt)}`,
    lastRun && `last run ${moment(lastRun.at)}: ${lastRun.outcome}`,
  ];
  const text = `${oneLine(question)}\n${look.paint("dim", facts.filter(Boolean).join(" · "))}`;
  return look.wrap(text, look.paint("cyan", `${shortId(watch)}  `));
}
