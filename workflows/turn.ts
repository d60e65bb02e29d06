import type { Memory } from "../lib/conversation/memory.js";
import type { Ending, Outcome, Question } from "../lib/conversation/messages.js";
import { brief } from "./briefing.js";
import { endingAfter } from "./failures.js";
import { writeReport } from "./report.js";
import { type Inquiry, researchUntilValidated, validationsOf } from "./rounds.js";
import { beginSearch } from "./searches.js";
import { localStep, step } from "./steps.js";
import { endTurn } from "./turn-end.js";
import { Voices } from "./voices.js";

export interface TurnInput extends Question {
  memory: Memory;
}

/** One question and all that follows from it. */
export async function turn(input: TurnInput): Promise<Outcome> {
  return endTurn(input.turnId, await answer(input).catch(endingAfter));
}

/** Null if the turn had ended already. */
async function answer({ turnId, memory: given }: TurnInput): Promise<Ending | null> {
  const opened = await localStep("Open the turn").openTurn(turnId, given);
  if (!opened) return null;
  const { maxRounds, searchesWeb, searchesAtOnce, speaks, hasFallback, memory = given, ...asked } = opened;
  const turn = { ...asked, id: turnId };
  const isWatch = turn.askedBy === "watch";
  // A watch stays silent until it knows that there is news.
  const voices = new Voices(turnId, { muted: !speaks || isWatch, hasFallback });

  if (turn.briefing) return brief({ ...turn, briefing: turn.briefing }, memory, voices);
  if (turn.askedBy === "voice") turn.question = await step("Listen to the question").transcribe({ turn });
  const guess = searchesAtOnce
    ? await localStep("Choose the first search").firstSearch({ turn, memory })
    : null;
  const begun = guess ? beginSearch(turn, guess.query, guess.language) : undefined;
  const plan = await step("Work out what is asked").planQuestion({ turn, memory, searched: begun?.query });
  if (plan.kind) begun?.cancel();
  if (plan.kind && plan.kind !== "rework") return reply({ turn, plan, memory, voices });

  const inquiry = { turn, plan, memory, maxRounds, searchesWeb: searchesWeb && !plan.kind, voices, begun };
  const research = turn.depth === "deep" ? writeReport : researchUntilValidated;
  const { kept, rounds, searchFailures, warnings } = await research(inquiry);
  const done = { status: "done", keptRound: kept.round, warnings } as const;

  if (isWatch) {
    const news = await step("Compare with what is known").findNews({ turn, plan, kept, searchFailures });
    if (news.length === 0) return { ...done, memory: null };
    voices.muted = !speaks;
    voices.say(news);
  }

  const task = { turn, plan, memory, kept, validations: validationsOf(rounds) };
  const remembered = await step("Update the memory and its summary").summarize(task);
  await voices.finished();
  return { ...done, memory: remembered };
}

/** Of such replies only a question back is remembered: the next message answers it. */
async function reply({
  turn,
  plan,
  memory,
  voices,
}: Pick<Inquiry, "turn" | "plan" | "memory" | "voices">): Promise<Ending> {
  const { kept, lines } = await step("Reply from the conversation").reply({ turn, plan });
  voices.say(lines);
  const task = { turn, plan, memory, kept, validations: [] };
  const remembered =
    plan.kind === "unclear" ? await step("Update the memory and its summary").summarize(task) : null;
  await voices.finished();
  return { status: "done", keptRound: kept.round, warnings: [], memory: remembered };
}
