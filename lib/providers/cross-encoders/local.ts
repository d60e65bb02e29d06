import type { ModelProcess } from "../local-models/model-process.js";
import type { Entailer, Reranker } from "./cross-encoders.js";

export function localEntailer(model: ModelProcess<"entail">): Entailer {
  return {
    info: { name: "local", detail: `Checks English claims with ${model.name}.` },
    supports: (language) => model.usable && isEnglish(language),
    entail: (pairs, signal) => model.runEach(pairs, signal),
  };
}

export function localReranker(model: ModelProcess<"rank">): Reranker {
  return {
    info: { name: "local", detail: `Ranks English passages with ${model.name}.` },
    supports: (language) => model.usable && isEnglish(language),
    rank(question, texts, signal) {
      const pairs = texts.map((text) => ({ question, text }));
      return model.runEach(pairs, signal);
    },
  };
}

function isEnglish(language: string): boolean {
  return language.toLowerCase().split("-")[0] === "en";
}
