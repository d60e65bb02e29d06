import type { ProvidersInfo } from "../../domain/status.js";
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

export function providerLines(providers: ProvidersInfo, look: Look): string[] {
  return Object.entries(ABILITIES).flatMap(([ability, label]) => {
    const { detail, hint } = providers[ability as keyof ProvidersInfo];
    return look.wrap(hint ? `${detail} ${look.paint("dim", hint)}` : detail, labelled(label, look));
  });
}
