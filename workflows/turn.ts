import { CancellationScope, isCancellation } from "@temporalio/workflow";
import type { Ending, Outcome } from "../activities/archive/turns.js";
import type { Memory } from "../lib/conversation/memory.js";
import type { Question } from "../lib/conversation/messages.js";
import { reasonOf } from "./failures.js";
import { researchUntilValidated } from "./rounds.js";
import { quick, step } from "./steps.js";
import { Voices } from "./voices.js";

export interface TurnInput extends Question {
  memory: Memory;
}

/** One question and all that follows from it. A turn that has ended is read from the archive, for free. */
export async function turn(input: TurnInput): Promise<Outcome> {
  const ending = await answer(input).catch(
    (error): Ending =>
      isCancellation(error) ? { status: "cancelled" } : { status: "failed", error: reasonOf(error) },
  );
  return CancellationScope.nonCancellable(() => quick.endTurn(input.turnId, ending));
}

async function answer({ turnId, memory }: TurnInput): Promise<Ending | null> {
  const rules = await quick.openTurn(turnId);
  if (!rules) return null;
  const isWatch = rules.askedBy === "watch";
  // A watch stays silent until it knows that there is news.
  const voices = new Voices(turnId, { muted: !rules.speaks || isWatch });

  if (rules.askedBy === "voice") await step("Listen to the question").transcribe(turnId);
  const plan = await step("Work out what to search for").planQuestion({ turnId, memory });
  const searchFailures: string[] = [];
  const { keptRound, warnings } = await researchUntilValidated({
    turnId,
    plan,
    memory,
    rules,
    voices,
    searchFailures,
  });

  if (isWatch) {
    const news = await step("Compare with what is known").findNews({
      turnId,
      keptRound,
      plan,
      searchFailures,
    });
    if (news.length === 0) return { status: "done", keptRound, warnings, memory: null };
    voices.muted = !rules.speaks;
    voices.say(news);
  }

  const remembered = await step("Update the memory and its summary").summarize({
    turnId,
    keptRound,
    plan,
    memory,
  });
  await voices.finished();
  return { status: "done", keptRound, warnings, memory: remembered };
}
