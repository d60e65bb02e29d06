import type { Candidate, Source } from "../../../lib/contract/research.js";
import type { ResearchStep, TakenStep } from "../../../lib/conversation/steps.js";
import type { Model } from "../../../lib/providers/model/model.js";
import type { Sql } from "../../../lib/store/database.js";
import { storedResults } from "../../../lib/store/turns/calls.js";
import { callKey } from "../../steps/paid-calls.js";
import { takeFitting } from "../../steps/prompting.js";

/** What a step found. */
export interface Finding {
  passages: Candidate[];
  outline?: string;
  /** Of a part that was read through: how many passages the model saw, and whether it had to leave some out. */
  read?: number;
  holdsMore?: boolean;
}

/** A step that failed has no finding. */
export type FoundStep = TakenStep & Partial<Finding>;

const MOST_EVIDENCE_TOKENS = 40_000;
const EVIDENCE_SHARE = 0.65;

/** The tokens of passages that one look may hold. Even a large context is not filled, since tokens cost. */
export function evidenceRoom({ contextTokens }: Model): number {
  return Math.min(MOST_EVIDENCE_TOKENS, contextTokens * EVIDENCE_SHARE);
}

export function findingKey({ action }: ResearchStep): string {
  return callKey("step", JSON.stringify(action));
}

export async function withFindings(
  sql: Sql,
  turnId: string,
  looks: readonly TakenStep[][],
): Promise<FoundStep[][]> {
  const findings = await storedResults<Finding>(sql, turnId, looks.flat().map(findingKey));
  return looks.map((steps) => steps.map((step) => ({ ...step, ...findings.get(findingKey(step)) })));
}

/** What the latest steps found comes first. When room is short, steps that ran together give way evenly. */
export function sourcesAfter(
  looks: readonly FoundStep[][],
  before: readonly Candidate[],
  room: number,
): Source[] {
  const found = looks.toReversed().flatMap((steps) => steps.flatMap(({ passages = [] }) => passages));
  const byNeed = looks.toReversed().flatMap((steps) =>
    steps
      .flatMap(({ passages = [] }) => passages.map((passage, rank) => ({ passage, rank })))
      .sort((a, b) => a.rank - b.rank)
      .map(({ passage }) => passage),
  );
  const wanted = distinct([...byNeed, ...before]);
  const kept = new Set([...wanted.slice(0, 1), ...takeFitting(wanted, room)].map(identity));
  return numbered(distinct([...found, ...before]).filter((passage) => kept.has(identity(passage))));
}

export function distinct(passages: readonly Candidate[]): Candidate[] {
  const seen = new Set<string>();
  return passages.filter((passage) => !seen.has(identity(passage)) && seen.add(identity(passage)));
}

export function numbered(passages: readonly Candidate[]): Source[] {
  return passages.map((passage, index) => ({ ...passage, n: index + 1 }));
}

function identity({ documentId, url, passage }: Candidate): string {
  return `${documentId ?? url} ${passage}`;
}
