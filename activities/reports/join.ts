import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import { type Cited, reportMarkdown, withOneNumbering } from "../../lib/answers/report.js";
import { linesOf, type SpokenLine, type WrittenDraft } from "../../lib/answers/written-draft.js";
import { asHeard } from "../../lib/checking/heard.js";
import { validationOf, yetToSay } from "../../lib/checking/validation.js";
import type { Outline } from "../../lib/contract/requests.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import type { Sql } from "../../lib/store/database.js";
import { reportOnce } from "../../lib/store/turns/progress.js";
import { loadRound, saveWholeRound } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { turnModel } from "../steps/paid-calls.js";
import { beginStep } from "../steps/turn-step.js";
import { DIVIDER, summaryOf } from "./summary.js";

export interface ReportTask {
  turn: OpenTurn;
  plan: Plan;
  outline: Outline;
  /** In the outline's order; null for one that failed. */
  sections: (CheckedRound | null)[];
}

export interface SummaryTask extends ReportTask {
  round: number;
  /** Once the model has failed: finished sections must not be lost with it. */
  withoutModel?: boolean;
}

export interface JoinActivities {
  /** Writes the summary and the points of disagreement, and stores them as `round` to be checked. */
  summarizeReport(task: SummaryTask): Promise<WrittenDraft>;
  /** Stores the whole report as the turn's one round. */
  joinReport(
    task: ReportTask & { summary: CheckedRound },
  ): Promise<{ kept: CheckedRound; lines: SpokenLine[] }>;
}

export function joinActivities(dependencies: Dependencies): JoinActivities {
  const { database, policy } = dependencies;
  return {
    async summarizeReport({ turn, plan, sections, round, withoutModel }) {
      const { signal, write } = await beginStep(database, turn);
      await write((sql) =>
        reportOnce(sql, turn.id, { status: "validating", message: "Summarizing the report" }),
      );
      const { sources, texts } = withOneNumbering(await citedOf(database, turn, sections));
      const draft = await summaryOf(withoutModel ? null : turnModel(dependencies, turn.id), {
        plan,
        sections: texts,
        sources,
        signal,
      });
      await write((sql) => saveWholeRound(sql, { turnId: turn.id, round }, { sources, draft }));
      return draft;
    },

    async joinReport({ turn, plan, outline, sections, summary }) {
      const { write } = await beginStep(database, turn);
      const { language } = plan;
      const say = phrasebook(language);
      const { sources, texts } = withOneNumbering(await citedOf(database, turn, [summary, ...sections]));
      const [opening = "", disagreements = ""] = texts[0]?.answer.split(DIVIDER) ?? [];
      const unknown = outline.flatMap(
        ({ question }, index) => sections[index]?.validation.gaps.map(({ text }) => text) ?? question,
      );
      const written = outline.map(({ title }, index) => ({
        title,
        answer: sections[index] ? (texts[index + 1]?.answer ?? "") : null,
      }));
      const answer = reportMarkdown({ summary: opening, sections: written, disagreements, unknown }, say);
      const draft = { ...summary.draft, answer, spoken: summary.draft.spoken || say.nothingFound };

      const checked = sections.flatMap((section) => section?.validation ?? []);
      const validation = validationOf({
        // Of a section, only what is written is in the report.
        claims: texts.flatMap(({ claims }, index) =>
          claims.filter(({ origin = "answer" }) => index === 0 || origin === "answer"),
        ),
        review: {
          answered: checked.reduce((sum, { answered }) => sum + answered, 0) / outline.length,
          assessment: say.sectionsValidated(
            checked.filter(({ validated }) => validated).length,
            outline.length,
          ),
          remark: "",
          missing: unknown,
          closed: [],
          stillOpen: [],
        },
        invalidCitations: checked.reduce(
          (sum, { invalidCitations }) => sum + invalidCitations,
          draft.invalidCitations,
        ),
        knownGaps: [],
        turn: turn.number,
        round: 1,
        language,
        threshold: policy.threshold,
      });
      await write((sql) =>
        saveWholeRound(sql, { turnId: turn.id, round: 1 }, { sources, draft, validation }),
      );

      const voice = { round: 1, take: null };
      const spoken = { speaker: "researcher", text: draft.spoken, language } as const;
      const heard = asHeard(spoken, texts[0]?.claims ?? [], sources);
      const verdict = yetToSay(
        validation,
        heard.flatMap(({ claims }) => claims),
        language,
      );
      const lines = [...heard, { speaker: "validator", text: verdict } as const]
        .flatMap(({ speaker, text }) =>
          linesOf(text, { ...voice, speaker, language: speaker === "validator" ? say.language : language }),
        )
        .map((line, sentence) => ({ ...line, sentence }));
      // The conversation remembers a report by its summary.
      return { kept: { round: 1, draft: { ...draft, answer: opening }, validation }, lines };
    },
  };
}

function citedOf(sql: Sql, turn: OpenTurn, rounds: readonly (CheckedRound | null)[]): Promise<Cited[]> {
  return Promise.all(
    rounds.map(async (checked) => {
      if (!checked) return { answer: "", claims: [], sources: [] };
      const { sources } = await loadRound(sql, { turnId: turn.id, round: checked.round });
      return { answer: checked.draft.answer, claims: checked.validation.claims, sources };
    }),
  );
}
