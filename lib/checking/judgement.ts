import type { Claim } from "../contract/validation.js";
import type { Line } from "./evidence.js";

/** A verdict, apart from the claim that it is on. */
export type Judgement = Omit<Claim, "text" | "origin">;

export function unsupported(note?: string): Judgement {
  return { verdict: "unsupported", source: null, quote: null, ...(note && { note }) };
}

export function supportedBy({ source, text }: Pick<Line, "source" | "text">): Judgement {
  return { verdict: "supported", source, quote: text };
}

export function contradictedBy({ source, text }: Pick<Line, "source" | "text">, note?: string): Judgement {
  return { verdict: "contradicted", source, quote: text, ...(note && { note }) };
}
