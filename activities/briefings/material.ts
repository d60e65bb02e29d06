import { setImmediate as giveWay } from "node:timers/promises";
import { asSentences } from "../../lib/answers/aloud.js";
import {
  choosePoints,
  lengthOf,
  type Point,
  type ReadPassage,
  readForPoints,
} from "../../lib/answers/briefing/points.js";
import type { Candidate } from "../../lib/contract/research.js";
import { listIndexedDocuments, readPassages } from "../../lib/store/retrieval.js";
import { validatedAnswers } from "../../lib/store/turns/briefings.js";
import { detectLanguage } from "../../lib/text/language.js";
import { termsOf } from "../../lib/text/terms.js";
import type { Dependencies } from "../dependencies.js";
import { gatherEvidence } from "../researcher/evidence/gather.js";
import { spread } from "../researcher/evidence/survey.js";
import type { TurnStep } from "../steps/turn-step.js";

/** About 400 pages. Of more, an even spread is read. */
const MOST_PASSAGES = 1_200;
const USUAL_POINT_CHARACTERS = 250;
const SENTENCES_A_FINDING = 4;

/** What a briefing can tell, best first: the conversation's validated findings, then the best of its documents. */
export async function gatherPoints(
  dependencies: Dependencies,
  step: TurnStep,
  { focus, characters }: { focus?: string; characters: number },
): Promise<Point[]> {
  const passages = await passagesOf(dependencies, step, focus, characters);
  const language = detectLanguage(passages[0]?.passage ?? focus ?? "");
  const read: ReadPassage[] = [];
  for (const passage of passages) {
    read.push(readForPoints(passage, language));
    await giveWay();
  }
  const findings: Point[] = [];
  for (const finding of await findingsOf(dependencies, step, focus)) {
    if (lengthOf(findings) < characters / (passages.length > 0 ? 2 : 1)) findings.push(finding);
  }
  const told = findings.flatMap(({ sentences }) => sentences).join(" ");
  const untold = read.map(({ passage, sentences }) => ({
    passage,
    sentences: sentences.filter(({ text }) => !told.includes(text)),
  }));
  return [...findings, ...choosePoints(untold, termsOf(focus ?? "", language), characters - told.length)];
}

async function passagesOf(
  dependencies: Dependencies,
  { turn: { conversationId }, signal }: TurnStep,
  focus: string | undefined,
  characters: number,
): Promise<Candidate[]> {
  const { database } = dependencies;
  if (focus) {
    const limit = Math.ceil(characters / USUAL_POINT_CHARACTERS);
    const search = {
      question: focus,
      queries: [focus],
      language: detectLanguage(focus),
      pages: [],
      extra: [],
    };
    const { sources } = await gatherEvidence(dependencies, { ...search, conversationId, limit, signal });
    return sources.map(({ n, ...candidate }) => candidate);
  }
  const documents = await listIndexedDocuments(database, conversationId);
  const keys = spread(documents, MOST_PASSAGES);
  const inOrder = documents
    .toReversed()
    .flatMap(({ id }) => keys.filter(({ documentId }) => documentId === id));
  return (await readPassages(database, inOrder)).map(({ candidate }) => candidate);
}

async function findingsOf({ database }: Dependencies, { turn }: TurnStep, focus?: string): Promise<Point[]> {
  const answers = await validatedAnswers(database, turn.conversationId);
  return answers.flatMap(({ number, question, language, claims, sources }) => {
    const found = claims
      .filter(
        ({ verdict, origin, text }) => verdict === "supported" && origin === "answer" && !text.includes("|"),
      )
      .slice(0, SENTENCES_A_FINDING);
    const sentences = found.map(({ text }) => asSentences([text]));
    const terms = termsOf([question, ...sentences].join(" "), language);
    const isWanted = !focus || termsOf(focus, language).some((term) => terms.includes(term));
    const quoted = found.flatMap(({ source, quotes = [] }) => [
      source,
      ...quotes.map((quote) => quote.source),
    ]);
    const passages = sources.filter(({ n }) => quoted.includes(n)).map(({ n, ...candidate }) => candidate);
    // Before any passage, and in the order in which they were asked.
    const order = number - turn.number;
    return isWanted && found.length > 0
      ? { subject: question, isQuestion: true, sentences, passages, order }
      : [];
  });
}
