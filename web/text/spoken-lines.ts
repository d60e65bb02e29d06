import type { Claim, Clip, Turn } from "../../client/index.js";
import { markClaims } from "../../lib/answers/claim-marks.js";

export interface Line {
  clip: Clip;
  startMs: number;
  /** The title of the briefing's chapter that begins here. */
  chapter?: string;
  claims: Claim[];
  isSetAside: boolean;
}

/** A turn's clips, each with the verdicts on what it says. */
export function linesOf({ audio, script, chapters, rounds, validation }: Turn): Line[] {
  let endMs = 0;
  return audio.map((clip) => {
    const startMs = endMs;
    endMs += clip.durationMs;
    const isResearcher = clip.speaker === "researcher";
    const isSetAside = isResearcher && rounds.some(({ round, kept }) => round === clip.round && !kept);
    const claims = script
      ? (script.find(({ text }) => text === clip.text)?.claims ?? [])
      : claimsIn(clip.text, isResearcher && !isSetAside ? (validation?.claims ?? []) : []);
    const chapter = chapters.find((each) => each.startMs === startMs)?.title;
    return { clip, startMs, chapter, claims, isSetAside };
  });
}

function claimsIn(text: string, claims: Claim[]): Claim[] {
  return markClaims([{ kind: "text", text }], claims).flatMap((piece) =>
    piece.kind === "verdict" ? piece.claim : [],
  );
}
