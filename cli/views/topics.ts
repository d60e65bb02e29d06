import type { Topic } from "../../client/index.js";
import type { Look } from "../terminal/look.js";
import { moment } from "./words.js";

export function topicsView({ topics }: { topics: Topic[] }, look: Look): string[] {
  if (topics.length === 0) return ["This user has no topic yet. A first question begins one."];
  const rows = topics.map(({ name, turnCount, updatedAt }) => [moment(updatedAt), String(turnCount), name]);
  return look.table(["UPDATED", "TURNS", "TOPIC"], rows);
}
