import type { ModelProcess } from "../local-models/model-process.js";
import type { Embedder } from "./embedder.js";

/** The E5 models were trained to be told what each text is. */
const WANTS_PURPOSE = /\be5\b/i;
const VERSION_CHARACTERS = 24;

/** `version` changes with the weights, so that vectors from before are never compared with new ones. */
export function localEmbedder(model: ModelProcess<"embed">, version: string): Embedder {
  return {
    info: { name: "local", detail: `Searches by meaning with ${model.name}.` },
    id: `local:${model.name}@${version.slice(0, VERSION_CHARACTERS)}`,
    embed(texts, purpose, signal) {
      const inputs = WANTS_PURPOSE.test(model.name) ? texts.map((text) => `${purpose}: ${text}`) : texts;
      return model.runEach(inputs, signal);
    },
  };
}
