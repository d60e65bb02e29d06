import type { Claim, Clip, Turn, Validation } from "../../../client/index.js";

export const turn = (fields: Partial<Turn> = {}): Turn => ({
  id: `turn-${fields.number ?? 1}`,
  number: 1,
  question: "How long is it?",
  status: "queued",
  askedBy: "text",
  options: {},
  depth: "quick",
  outline: null,
  steps: [],
  script: null,
  chapters: [],
  language: null,
  queries: [],
  research: null,
  validation: null,
  rounds: [],
  audio: [],
  missingClips: 0,
  changes: null,
  usage: { inputTokens: 0, outputTokens: 0, searches: 0, speechCharacters: 0 },
  warnings: [],
  error: null,
  createdAt: "2026-01-01T00:00:00Z",
  endedAt: null,
  ...fields,
});

export const clip = (id: string, round = 1): Clip => ({
  id,
  round,
  speaker: "researcher",
  text: id,
  url: `/${id}`,
  mimeType: "audio/mpeg",
  durationMs: 1000,
});

export const claim = (text: string): Claim => ({ text, verdict: "supported", source: 1, quote: text });

export const validation = (score: number): Validation => ({
  score,
  validated: score >= 70,
  assessment: "",
  claims: [],
  gaps: [],
  closedGaps: [],
  spoken: "",
  answered: 1,
  invalidCitations: 0,
});
