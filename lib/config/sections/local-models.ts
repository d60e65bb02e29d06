import { z } from "zod";
import { httpUrl, oneOf, text } from "../fields.js";

/** A model's name on Hugging Face, a folder, or `none`. */
function model(fallback: string): z.ZodType<string> {
  return z.string().default(fallback);
}

export const localModelFields = {
  LOCAL_MODELS: oneOf("download", "cached", "off"),
  MODELS_DIR: text,
  XDG_CACHE_HOME: text,
  HF_ENDPOINT: httpUrl,
  LOCAL_VOICES_MODEL: model("rhasspy/piper-voices"),
  LOCAL_EMBEDDING_MODEL: model("Xenova/all-MiniLM-L6-v2"),
  LOCAL_RERANKER_MODEL: model("cross-encoder/ms-marco-MiniLM-L6-v2"),
  LOCAL_ENTAILMENT_MODEL: model("cross-encoder/nli-deberta-v3-xsmall"),
  LOCAL_TRANSCRIPTION_MODEL: model("Xenova/whisper-tiny"),
};
