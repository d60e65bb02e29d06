import type { Claim } from "../validation.js";
import type { Line } from "./evidence.js";

/** A verdict, apart from the claim that it is on. */
export type Finding = Omit<Claim, "text" | "origin">;

export function unsupported(note?: string): Finding {
  return { verdict: "unsupported", source: null, quote: null, ...(note && { note }) };
}

export function supportedBy({ source, text }: Pick<Line, "source" | "text">): Finding {
  return { verdict: "supported", source, quote: text };
}

export function contradictedBy({ source, text }: Pick<Line, "source" | "text">, note?: string): Finding {
  return { verdict: "contradicted", source, quote: text, ...(note && { note }) };
}
