import type { ProvidersInfo } from "../../lib/contract/status.js";
import type { Look } from "../terminal/look.js";

export const ABILITIES: Record<keyof ProvidersInfo, string> = {
  model: "Answers",
  search: "Web search",
  speech: "Voices",
  embeddings: "Retrieval",
  checker: "Checking",
  transcription: "Listening",
};

export function labelled(label: string, look: Look): string {
  return look.paint("dim", `  ${label}`.padEnd(14));
}

/** A hint that several providers share is given once. */
export function providerLines(providers: ProvidersInfo, look: Look): string[] {
  const given = new Set<string | undefined>();
  return Object.entries(ABILITIES).flatMap(([ability, label]) => {
    const { detail, hint } = providers[ability as keyof ProvidersInfo];
    const text = hint && !given.has(hint) ? `${detail} ${look.paint("dim", hint)}` : detail;
    given.add(hint);
    return look.wrap(text, labelled(label, look));
  });
}
