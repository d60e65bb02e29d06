import { z } from "zod";
import type { Source } from "../../../lib/contract/research.js";
import type { OpenTurn } from "../../../lib/conversation/messages.js";
import type { Plan } from "../../../lib/conversation/plan.js";
import type { Action, ResearchStep } from "../../../lib/conversation/steps.js";
import type { Model } from "../../../lib/providers/model/model.js";
import {
  type BrowsableDocument,
  listBrowsable,
  passageLengths,
  readRange,
} from "../../../lib/store/browsing.js";
import type { Sql } from "../../../lib/store/database.js";
import type { Dependencies } from "../../dependencies.js";
import { finalFailure } from "../../steps/failures.js";
import { fitPassages } from "../../steps/given-passages.js";
import { turnModel } from "../../steps/paid-calls.js";
import { askModel, cutToShare, tokensOf } from "../../steps/prompting.js";
import type { TurnStep } from "../../steps/turn-step.js";
import { distinct, evidenceRoom, type Finding, numbered } from "./findings.js";

type Part = Extract<Action, { type: "part" }>;

const MOST_PARTS = 16;
/** Tables and their titles take more tokens than prose does. */
const CHARACTERS_A_TOKEN = 3;
const TITLE_TOKENS = 25;
const USUAL_PASSAGE_TOKENS = 350;
/** No passage is shorter, so a document of more passages than the room allows is not even loaded. */
const LEAST_PASSAGE_TOKENS = 40;
/** The rest of the room is left for what steps may find. */
const WHOLE_SHARE = 0.85;

const pickSchema = z.object({ passages: z.array(z.number()), holdsMore: z.boolean() });

const PICK_INSTRUCTIONS = `You read one part of a document for a colleague, who will answer the question from the passages that you pick and will see no others.
- passages: the numbers of those that the answer needs, the most needed first, and no more than "most". Prefer passages that state findings and figures to those that only introduce them. None if this part has nothing for it.
- holdsMore: true only if the question asks for a complete list, and items are in passages that you had to leave out.`;

export async function documentsInScope(
  sql: Sql,
  { conversationId, options }: OpenTurn,
): Promise<BrowsableDocument[]> {
  return options.scope === "web" ? [] : listBrowsable(sql, conversationId);
}

/** Adds the rest of each document that has been hit, best hit first, for as long as they fit with room to spare. */
export async function withWholeDocuments(
  { database: sql, model }: Dependencies,
  turn: OpenTurn,
  ranked: Source[],
): Promise<Source[]> {
  if (!model) return ranked;
  const documents = await documentsInScope(sql, turn);
  const room = evidenceRoom(model) * WHOLE_SHARE;
  // With no hit anywhere, the question's words may simply not be the document's.
  const hit =
    ranked.length > 0 ? new Set(ranked.map(({ documentId }) => documentId)) : documents.map(({ id }) => id);
  let sources = ranked;
  for (const documentId of hit) {
    const last = documents.find(({ id }) => id === documentId)?.passages;
    if (!documentId || !last || last * LEAST_PASSAGE_TOKENS > room) continue;
    const whole = await readRange(sql, { documentId, first: 0, last }, "positions");
    const widened = numbered(distinct([...sources, ...whole]));
    if (tokensOf(fitPassages(widened, Number.POSITIVE_INFINITY)) <= room) sources = widened;
  }
  return sources;
}

/** Cuts documents into parts that the model can read at once. Of too many, an even spread is read. */
export async function partsOf(
  sql: Sql,
  model: Model,
  documents: readonly BrowsableDocument[],
  spareCalls: number,
): Promise<ResearchStep[]> {
  const room = evidenceRoom(model);
  const all = [];
  for (const { id: documentId, title } of documents) {
    const ranges = rangesOf(await passageLengths(sql, documentId), room);
    all.push(
      ...ranges.map((range, index) => ({
        documentId,
        ...range,
        detail: `part ${index + 1} of ${ranges.length} of ${title}`,
      })),
    );
  }
  const every = Math.max(1, all.length / Math.min(MOST_PARTS, spareCalls));
  const read = all.filter((_, index) => Math.floor(index / every) !== Math.floor((index - 1) / every));
  const most = Math.ceil(room / USUAL_PASSAGE_TOKENS / read.length);
  return read.map(({ detail, ...range }) => ({
    kind: "read",
    detail,
    action: { type: "part", ...range, most },
  }));
}

function rangesOf(lengths: readonly number[], room: number): { first: number; last: number }[] {
  const ranges: { first: number; last: number }[] = [];
  let used = 0;
  for (const [position, length] of lengths.entries()) {
    const [range, tokens] = [ranges.at(-1), length / CHARACTERS_A_TOKEN + TITLE_TOKENS];
    used += tokens;
    if (range && used <= room) range.last = position;
    else {
      ranges.push({ first: position, last: position });
      used = tokens;
    }
  }
  return ranges;
}

/** The model only picks passages, so that the answer cites the document itself and never a note on it. */
export async function readPart(
  dependencies: Dependencies,
  step: TurnStep,
  plan: Plan,
  part: Part,
): Promise<Finding> {
  const model = turnModel(dependencies, step.turn.id);
  if (!model) throw finalFailure("This worker has no language model.", "NoProvider");
  const passages = await readRange(dependencies.database, part, "positions");
  let read = 0;
  const picked = await askModel(model, {
    name: "pick",
    role: "researcher",
    instructions: PICK_INSTRUCTIONS,
    input(room) {
      const given = fitPassages(numbered(passages), room * 0.9);
      read = given.length;
      return { passages: given, question: cutToShare(plan.standalone, room, 0.1), most: part.most };
    },
    schema: pickSchema,
    maxOutputTokens: 600,
    signal: step.signal,
  });
  const chosen = distinct(picked.passages.flatMap((n) => passages[n - 1] ?? []));
  return { passages: chosen.slice(0, part.most), holdsMore: picked.holdsMore, read };
}
