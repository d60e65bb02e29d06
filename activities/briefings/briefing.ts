import { asSentences, nameAloud, sourceAloud } from "../../lib/answers/aloud.js";
import { inChapters } from "../../lib/answers/briefing/points.js";
import { factsOf, remark, type ScriptPart, writtenPart } from "../../lib/answers/briefing/script.js";
import { dialogue } from "../../lib/answers/phrases/dialogue.js";
import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import { disagreeingQuotes } from "../../lib/answers/quoting/overview.js";
import { quotesOf } from "../../lib/answers/quoting/quotes.js";
import type { SpokenLine, WrittenDraft } from "../../lib/answers/written-draft.js";
import { validationOf } from "../../lib/checking/validation.js";
import type { ScriptLine } from "../../lib/contract/turn.js";
import type { Gap } from "../../lib/contract/validation.js";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import { asSearch } from "../../lib/conversation/plan.js";
import { originOf } from "../../lib/retrieval/select.js";
import type { Sql } from "../../lib/store/database.js";
import { appendToScript, deliveredClips, loadScript } from "../../lib/store/turns/briefings.js";
import { addWarnings, reportOnce, savePlan } from "../../lib/store/turns/progress.js";
import {
  beginTake,
  loadRound,
  saveSources,
  saveValidation,
  writeTake,
} from "../../lib/store/turns/rounds.js";
import { detectLanguage } from "../../lib/text/language.js";
import type { Dependencies } from "../dependencies.js";
import { waitForDocuments } from "../researcher/sources.js";
import { distinct, numbered } from "../researcher/steps/findings.js";
import { finalFailure } from "../steps/failures.js";
import { turnModel } from "../steps/paid-calls.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import {
  chapterByModel,
  chapterByQuoting,
  type Desk,
  type PlannedPoint,
  spokenLength,
  verified,
} from "./chapter.js";
import { gatherPoints } from "./material.js";

export interface Briefing {
  turn: OpenTurn & Required<Pick<OpenTurn, "briefing">>;
  language: string;
  chapterCount: number;
  /** What is disputed or unknown. It is settled first, so that the chapters leave it time. */
  doubts: ScriptLine[];
}

export interface BriefingActivities {
  /** Chooses what to tell, and returns the opening's lines. */
  planBriefing(
    task: Pick<Briefing, "turn"> & { gaps: Gap[] },
  ): Promise<{ briefing: Briefing; chapters: PlannedPoint[][]; lines: SpokenLine[] }>;
  /** Writes and checks a chapter, as long as its share of the time that is left. They count from 1. */
  writeChapter(
    task: Briefing & { number: number; points: PlannedPoint[]; byQuotes: boolean },
  ): Promise<SpokenLine[]>;
  closeBriefing(task: Briefing): Promise<SpokenLine[]>;
}

const ROUND = 1;
const MOST_CHAPTERS = 10;
const LINES_A_PART = 100;
/** Until there is a clip to measure. */
const USUAL_CHARACTERS_A_SECOND = 15;
/** More is gathered than fits: voices differ in pace, and some sentences fail their check. */
const SURPLUS = 1.5;
const SHORT_SHARE = 0.8;

export function briefingActivities(dependencies: Dependencies): BriefingActivities {
  const { database, crossEncoders, policy } = dependencies;

  /** Stores a part of the script, once, and returns the lines of the one that stands. */
  async function add(
    { turn, write }: TurnStep,
    language: string,
    index: number,
    part: ScriptPart,
  ): Promise<SpokenLine[]> {
    const id = { turnId: turn.id, round: ROUND };
    await write(async (sql) => {
      const { take, sources } = await loadRound(sql, id);
      if (await appendToScript(sql, turn.id, index, part))
        await writeTake(sql, id, { take, text: writtenPart(part, sources.length) });
    });
    const { lines = [] } = (await loadScript(database, turn.id))[index] ?? {};
    return lines.map(({ speaker, text }, place) => ({
      round: ROUND,
      take: null,
      speaker,
      sentence: index * LINES_A_PART + place,
      text,
      language: detectLanguage(text, language),
    }));
  }

  return {
    async planBriefing({ turn, gaps }) {
      const { focus, minutes } = turn.briefing;
      const step = await beginStep(database, turn);
      await waitForDocuments(dependencies, step);
      const characters = minutes * 60 * USUAL_CHARACTERS_A_SECOND * SURPLUS;
      const points = await gatherPoints(dependencies, step, { focus, characters });
      if (points.length === 0) {
        const about = focus ? "on that focus " : "";
        throw finalFailure(
          `There is nothing ${about}to brief on. Add a document, or ask a question first.`,
          "NothingToBrief",
        );
      }
      const sources = numbered(distinct(points.flatMap(({ passages }) => passages)));
      const chapters = inChapters(points, Math.min(MOST_CHAPTERS, Math.ceil(minutes * 0.75))).map((chapter) =>
        chapter.map(({ passages, ...point }) => ({
          ...point,
          sources: sources
            .filter((source) => passages.some(({ passage }) => passage === source.passage))
            .map(({ n }) => n),
        })),
      );
      const ofSources = detectLanguage(points.flatMap(({ sentences }) => sentences).join(" "));
      const language = dependencies.model && focus ? detectLanguage(focus, ofSources) : ofSources;
      const doubts = await doubtsOf({ crossEncoders, sources, language, signal: step.signal }, gaps, minutes);

      await step.write(async (sql) => {
        await savePlan(sql, turn.id, asSearch(turn.question, language));
        await saveSources(sql, { turnId: turn.id, round: ROUND }, sources);
        if ((await loadScript(sql, turn.id)).length === 0)
          await beginTake(sql, { turnId: turn.id, round: ROUND });
      });
      const say = dialogue(language);
      const title = nameAloud(focus ?? turn.briefing.topic);
      const opening = [
        remark("researcher", say.opening(title), dependencies.model ? "" : say.inOwnWords),
        remark("validator", say.promise),
      ];
      const lines = await add(step, language, 0, { title, lines: opening });
      return { briefing: { turn, language, chapterCount: chapters.length, doubts }, chapters, lines };
    },

    async writeChapter({ number, points, byQuotes, ...briefing }) {
      const { turn, language, chapterCount: of } = briefing;
      const step = await beginStep(database, turn);
      await step.write((sql) => reportOnce(sql, turn.id, { message: `Writing chapter ${number} of ${of}` }));
      const script = await loadScript(database, turn.id);
      const stored = script[number];
      if (stored) return add(step, language, number, stored);

      const { sources } = await loadRound(database, { turnId: turn.id, round: ROUND });
      const desk = { crossEncoders, sources, language, signal: step.signal };
      const { pace, seconds } = await timeOf(database, briefing, script);
      const length = ((turn.briefing.minutes * 60 - seconds) * pace) / (of - number + 1);
      const commission = {
        points,
        number,
        of,
        focus: turn.briefing.focus,
        length: Math.max(length, pace * 10),
        before: script,
      };
      const model = byQuotes ? null : turnModel(dependencies, turn.id);
      const written = model && (await chapterByModel(model, desk, commission));
      const hasFacts = written && factsOf(written.lines).length > 0;
      return add(step, language, number, hasFacts ? written : await chapterByQuoting(desk, commission));
    },

    async closeBriefing(briefing) {
      const { turn, language, chapterCount } = briefing;
      const step = await beginStep(database, turn);
      const chapters = (await loadScript(database, turn.id)).slice(0, chapterCount + 1);
      const close = closeOf(briefing, chapters);
      const { seconds } = await timeOf(database, briefing, chapters);
      const lines = await add(step, language, chapterCount + 1, close);

      const id = { turnId: turn.id, round: ROUND };
      const { take, sources } = await loadRound(database, id);
      const parts = [...chapters, close];
      const script = parts.flatMap((part) => part.lines);
      const draft: WrittenDraft = {
        by: dependencies.model ? "model" : "quotes",
        answer: parts.map((part) => writtenPart(part, sources.length)).join(""),
        keyFacts: [],
        spoken: script.flatMap(({ speaker, text }) => (speaker === "researcher" ? text : [])).join(" "),
        language,
        invalidCitations: 0,
      };
      const claims = factsOf(script);
      const tally = dialogue(language).tally(claims.length);
      const review = {
        answered: 1,
        assessment: tally,
        remark: tally,
        missing: [],
        closed: [],
        stillOpen: [],
      };
      const { threshold } = policy;
      const validation = validationOf({
        claims,
        review,
        invalidCitations: 0,
        knownGaps: [],
        turn: turn.number,
        round: ROUND,
        language,
        threshold,
      });
      await step.write(async (sql) => {
        await addWarnings(sql, turn.id, shortfall(seconds, turn.briefing.minutes));
        await writeTake(sql, id, { take, text: "", draft });
        await saveValidation(sql, id, validation);
      });
      return lines;
    },
  };
}

/** The voices' pace so far, and how long the script would last if it closed now. */
async function timeOf(
  sql: Sql,
  briefing: Briefing,
  parts: ScriptPart[],
): Promise<{ pace: number; seconds: number }> {
  const { turn, language } = briefing;
  const clips = await deliveredClips(sql, turn.id);
  const heard = clips.reduce((sum, { durationMs }) => sum + durationMs / 1000, 0);
  const pace = heard > 0 ? spokenLength(clips, language) / heard : USUAL_CHARACTERS_A_SECOND;
  const lines = [...parts, closeOf(briefing, parts)].flatMap((part) => part.lines);
  return { pace, seconds: spokenLength(lines, language) / pace };
}

async function doubtsOf(desk: Desk, gaps: Gap[], minutes: number): Promise<ScriptLine[]> {
  const { sources, language } = desk;
  const say = dialogue(language);
  const most = Math.ceil(minutes / 4);
  const lines: ScriptLine[] = [];
  for (const [one, other] of disagreeingQuotes(quotesOf(sources, language)).slice(0, most)) {
    const [first] = await verified(desk, [one.text], [one.source.n]);
    const [second] = await verified(desk, [other.text], [other.source.n]);
    if (!first || !second) continue;
    lines.push(
      {
        speaker: "researcher",
        text: asSentences([say.sourceSays(sourceAloud(one.source, language), one.text)]),
        claims: [first],
      },
      {
        speaker: "validator",
        text: asSentences([say.otherSide(sourceAloud(other.source, language), other.text)]),
        claims: [second],
      },
    );
  }
  const isOneSource = new Set(sources.map(originOf)).size === 1;
  if (lines.length === 0) lines.push(remark("researcher", isOneSource ? say.oneSource : say.noConflict));
  const open = gaps.slice(-most).map(({ text }) => remark("validator", say.stillOpen(text)));
  return [remark("validator", say.askDoubts), ...lines, ...open];
}

function closeOf({ language, doubts }: Briefing, chapters: ScriptPart[]): ScriptPart {
  const say = dialogue(language);
  const facts = factsOf([...chapters.flatMap(({ lines }) => lines), ...doubts]).length;
  const { disagreements, unknown } = phrasebook(language);
  return {
    title: factsOf(doubts).length > 0 ? disagreements : unknown,
    lines: [...doubts, remark("validator", say.tally(facts)), remark("researcher", say.signOff)],
  };
}

function shortfall(seconds: number, minutes: number): string[] {
  if (seconds >= minutes * 60 * SHORT_SHARE) return [];
  return [
    `The briefing lasts about ${Math.round(seconds)} of the ${minutes * 60} seconds asked for: there was no more to tell. Add documents, or widen the focus.`,
  ];
}
