import type { Providers } from "../../activities/dependencies.js";
import type { Settings } from "../../lib/config/settings.js";
import type { ProviderInfo, ProvidersInfo } from "../../lib/contract/status.js";
import { createFetcher } from "../../lib/documents/addresses/fetch.js";
import { guardedAgent } from "../../lib/documents/addresses/guard.js";
import { createReader } from "../../lib/documents/index.js";
import { createRemoteEmbedder, embeddingProviderName } from "./embedding.js";
import { createFallbackSpeech } from "./fallback-speech.js";
import { type LocalModels, prepareLocalModels } from "./local-models.js";
import { createModel } from "./model.js";
import { createSearch } from "./search.js";
import { createSpeech, speechProviderName } from "./speech.js";
import { createVendorTranscriber, transcriptionProviderName } from "./transcription.js";

export interface Machine {
  espeakProgram: string | null;
  /** Why Postgres cannot store vectors, or null if it can. */
  vectorProblem: string | null;
  report(message: string): void;
}

export interface BuiltProviders {
  providers: Providers;
  info: ProvidersInfo;
  close(): Promise<void>;
}

export async function createProviders(settings: Settings, machine: Machine): Promise<BuiltProviders> {
  const { espeakProgram, vectorProblem, report } = machine;
  const storesVectors = !vectorProblem;
  const [model, search, speech, fallbackSpeech, remoteEmbedder, vendorTranscriber] = await Promise.all([
    createModel(settings),
    createSearch(settings),
    createSpeech(settings, espeakProgram),
    createFallbackSpeech(settings, machine),
    storesVectors ? createRemoteEmbedder(settings) : null,
    createVendorTranscriber(settings),
  ]);
  const wants = {
    voices: speechProviderName(settings) === "local",
    embeddings: storesVectors && embeddingProviderName(settings) === "local",
    crossEncoders: model === null,
    transcription: transcriptionProviderName(settings) === "local",
  };
  const local = await prepareLocalModels(settings, { wants, espeakProgram, report });
  const transcriber = vendorTranscriber ?? local.transcriber;
  const providers: Providers = {
    model,
    search,
    speech: speech && wants.voices ? local.withVoices(speech) : speech,
    fallbackSpeech,
    embedder: remoteEmbedder ?? local.embedder,
    transcriber,
    crossEncoders: local.crossEncoders,
    reader: createReader({ ocrLanguages: settings.OCR_LANGUAGES, transcriber }),
    fetcher: createFetcher(settings.FETCH_ALLOW_HOSTS),
    guardedAgent: guardedAgent(settings.FETCH_ALLOW_HOSTS),
  };
  const close = async (): Promise<void> =>
    void (await Promise.all([local.close(), fallbackSpeech?.close?.()]));
  return { providers, info: describe(providers, local, vectorProblem), close };
}

function describe(
  providers: Providers,
  { missing }: LocalModels,
  vectorProblem: string | null,
): ProvidersInfo {
  const { model, search, speech, embedder, transcriber, crossEncoders } = providers;
  const none = (detail: string, hint?: string): ProviderInfo => ({ name: "none", detail, hint });
  const noVectors = vectorProblem ?? missing.embeddings;
  const byRules = { name: "rules", detail: "Claims are aligned with passages and compared by rules." };
  return {
    model:
      model?.info ??
      none(
        "No language model: answers quote their sources word for word.",
        "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own, for written answers that join sources.",
      ),
    search: search?.info ?? none("The web is not searched: answers come from your documents alone."),
    speech: speech
      ? { ...speech.info, hint: missing.voices ?? speech.info.hint }
      : none("Answers are not spoken."),
    embeddings: embedder?.info ?? none("Documents are searched by keywords alone.", noVectors),
    checker: model
      ? {
          name: model.info.name,
          detail: "The model proposes verdicts; code finds each quote and compares figures.",
        }
      : { ...(crossEncoders.entailer?.info ?? byRules), hint: missing.crossEncoders },
    transcription: transcriber?.info ?? none("Questions cannot be spoken.", missing.transcription),
  };
}
