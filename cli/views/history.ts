import type { Conversation, Topic, Turn } from "../../client/index.js";
import { type Look, stack } from "../terminal/look.js";
import { markdownLines } from "../terminal/markdown.js";
import { oneLine } from "../terminal/safe.js";
import { scoreLines, turnView } from "./turn.js";
import { moment } from "./words.js";

/** Each question with its answer and score. */
export function briefHistory({ turns }: { turns: Turn[] }, look: Look): string[] {
  return history(turns, look, ({ research, validation }) => [
    ...markdownLines(research?.answer ?? "", look),
    ...(validation && !validation.nothingToCheck ? scoreLines(validation, look) : []),
  ]);
}

export function fullHistory({ turns }: { turns: Turn[] }, look: Look): string[] {
  return history(turns, look, (turn) => turnView(turn, look));
}

/** What the conversation remembers, then its turns in full. */
export function conversationView(
  { conversation, turns }: { conversation: Conversation; turns: Turn[] },
  look: Look,
): string[] {
  return stack(memoryLines(conversation, look), fullHistory({ turns }, look));
}

export function memoryLines({ summary, gaps }: Conversation, look: Look): string[] {
  return stack(
    look.section("So far", summary ? look.wrap(summary) : []),
    look.section("Still open", look.bullets(gaps.map(({ text }) => text))),
  );
}

function history(turns: Turn[], look: Look, body: (turn: Turn) => string[]): string[] {
  if (turns.length === 0) return ["Nothing has been asked yet."];
  return stack(...turns.map((turn) => [...heading(turn, look), ...body(turn), ...outcome(turn, look)]));
}

function heading({ number, question, createdAt }: Turn, look: Look): string[] {
  const title = look.paint("bold", oneLine(question) || "(a recording)");
  return look.wrap(`${title} ${look.paint("dim", moment(createdAt))}`, look.paint("cyan", `${number}. `));
}

function outcome({ status, error }: Turn, look: Look): string[] {
  return status === "done" ? [] : look.wrap(look.paint("yellow", error ? `${status}: ${error}` : status));
}

export function topicsView({ topics }: { topics: Topic[] }, look: Look): string[] {
  if (topics.length === 0) return ["This user has no topic yet. A first question begins one."];
  const rows = topics.map(({ name, turnCount, updatedAt }) => [moment(updatedAt), String(turnCount), name]);
  return look.table(["UPDATED", "TURNS", "TOPIC"], rows);
}
