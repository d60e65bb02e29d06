import { cleanAnswer, cleanProse } from "../../lib/answers/clean.js";
import { type Phrases, phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import {
  linesOf,
  type SpokenLine,
  spokenSentences,
  type WrittenDraft,
} from "../../lib/answers/written-draft.js";
import type { Candidate } from "../../lib/contract/research.js";
import type { Validation } from "../../lib/contract/validation.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import { lastAnswerBefore } from "../../lib/store/turns/earlier.js";
import { loadRounds, type StoredRound, saveWholeRound } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { beginStep } from "../steps/turn-step.js";
import { numbered } from "./steps/findings.js";

export interface ReplyActivities {
  /** Answers a message that asks for no research: thanks, a question about a verdict, or one too vague to search. */
  reply(task: { turn: OpenTurn; plan: Plan }): Promise<{ kept: CheckedRound; lines: SpokenLine[] }>;
}

interface Reply {
  text: string;
  sources: Candidate[];
}

const MOST_DOUBTS = 6;
const NOTHING_TO_CHECK: Validation = {
  nothingToCheck: true,
  score: 0,
  validated: false,
  assessment: "",
  claims: [],
  gaps: [],
  closedGaps: [],
  spoken: "",
  answered: 0,
  invalidCitations: 0,
};

export function replyActivities({ database }: Dependencies): ReplyActivities {
  return {
    async reply({ turn, plan }) {
      const step = await beginStep(database, turn);
      const say = phrasebook(plan.language);
      const last = plan.kind === "doubts" ? await lastAnswerBefore(database, turn) : null;
      const { text, sources } = last
        ? doubtsAbout(await loadRounds(database, last.turnId), last.validation, say)
        : {
            text: plan.kind === "thanks" ? say.welcome : (plan.questionBack ?? say.nothingFound),
            sources: [],
          };
      const language = plan.questionBack ? plan.language : say.language;
      const answer = cleanAnswer(text, sources.length).text;
      const spoken = spokenSentences(answer).join(" ");
      const draft: WrittenDraft = {
        by: "reply",
        answer,
        keyFacts: [],
        spoken,
        language,
        invalidCitations: 0,
      };

      const id = { turnId: turn.id, round: 1 };
      await step.write((sql) =>
        saveWholeRound(sql, id, { sources: numbered(sources), draft, validation: NOTHING_TO_CHECK }),
      );
      const lines = linesOf(spoken, {
        round: 1,
        take: null,
        speaker: last ? "validator" : "researcher",
        language,
      });
      return { kept: { round: 1, draft, validation: NOTHING_TO_CHECK }, lines };
    },
  };
}

/** From the stored verdicts of every round, so that nothing is said that was not found then. */
function doubtsAbout(rounds: readonly StoredRound[], kept: Validation, say: Phrases): Reply {
  const doubted = rounds.flatMap(({ sources, validation }) =>
    (validation?.claims ?? [])
      .filter(({ verdict }) => verdict !== "supported")
      .map(
        (claim) => [claim.text, { ...claim, passage: sources.find(({ n }) => n === claim.source) }] as const,
      ),
  );
  const sources: Candidate[] = [];
  const paragraphs = [...new Map(doubted).values()]
    .slice(-MOST_DOUBTS)
    .map(({ text, quote, note = "", passage }) =>
      quote && passage
        ? `“${text}” ${say.correction(`“${cleanProse(quote)}”`)} [${sources.push(passage)}] ${note}`
        : `${say.unsupported(`“${text}”`)} ${note}`,
    );
  const verdict = kept.validated ? say.validated(kept.score) : say.notValidated(kept.score);
  return { text: paragraphs.length > 0 ? paragraphs.join("\n\n") : `${kept.assessment} ${verdict}`, sources };
}
