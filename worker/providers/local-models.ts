import { homedir } from "node:os";
import { join } from "node:path";
import type { Settings } from "../../lib/config/settings.js";
import { speakerSchema } from "../../lib/contract/turn.js";
import { type CrossEncoders, NO_CROSS_ENCODERS } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { localEntailer, localReranker } from "../../lib/providers/cross-encoders/local.js";
import type { Embedder } from "../../lib/providers/embedding/embedder.js";
import { localEmbedder } from "../../lib/providers/embedding/local.js";
import { ModelFinder } from "../../lib/providers/local-models/files/finder.js";
import { Hub } from "../../lib/providers/local-models/files/hub.js";
import { PINS } from "../../lib/providers/local-models/files/pins.js";
import { downloadProgress } from "../../lib/providers/local-models/files/progress.js";
import { type Ability, Loader } from "../../lib/providers/local-models/loader.js";
import { TEXT_MODEL_LAYOUT, WHISPER_LAYOUT } from "../../lib/providers/local-models/tasks.js";
import { type PiperVoices, piperSpeech } from "../../lib/providers/speech/piper.js";
import { DEFAULT_PIPER_VOICES, parsePiperVoice } from "../../lib/providers/speech/piper-voices.js";
import type { Speech } from "../../lib/providers/speech/speech.js";
import { completeVoices } from "../../lib/providers/speech/voices.js";
import type { Transcriber } from "../../lib/providers/transcription/transcriber.js";
import { whisperTranscriber } from "../../lib/providers/transcription/whisper.js";

export interface LocalModelOptions {
  wants: Record<Ability, boolean>;
  /** The voices get their phonemes from it. */
  espeakProgram: string | null;
  report(message: string): void;
}

export interface LocalModels {
  embedder: Embedder | null;
  crossEncoders: CrossEncoders;
  transcriber: Transcriber | null;
  /** The natural voices in front of `fallback`; without them, `fallback` itself. */
  withVoices(fallback: Speech): Speech;
  /** For each wanted ability that lacks a model: why, and how to get it. */
  missing: Partial<Record<Ability, string>>;
  close(): Promise<void>;
}

/** Finds or fetches the wanted models. One that cannot be had is named in `missing`, and never throws. */
export async function prepareLocalModels(
  settings: Settings,
  options: LocalModelOptions,
): Promise<LocalModels> {
  const { wants, report } = options;
  const loader = new Loader(openFinder(settings, report), settings.LOCAL_MODELS === "off");
  // The voices take longest to load, so they warm up first.
  const voices = wants.voices ? await prepareVoices(loader, settings, options.espeakProgram) : {};
  const embedder = wants.embeddings ? await prepareEmbedder(loader, settings) : null;
  const crossEncoders = wants.crossEncoders
    ? await prepareCrossEncoders(loader, settings)
    : NO_CROSS_ENCODERS;
  const transcriber = wants.transcription ? await prepareTranscriber(loader, settings) : null;
  loader.warmUpSoon(report);
  return {
    embedder,
    crossEncoders,
    transcriber,
    withVoices: (fallback) => piperSpeech(voices, fallback),
    missing: loader.missing,
    close: () => loader.close(),
  };
}

/** Shared by all of a user's SOUNDCHECK_HOMEs, so that a model is downloaded once. */
export function modelsFolder(settings: Settings): string {
  return (
    settings.MODELS_DIR ?? join(settings.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "soundcheck", "models")
  );
}

function openFinder(settings: Settings, report: LocalModelOptions["report"]): ModelFinder {
  return new ModelFinder({
    cacheFolder: modelsFolder(settings),
    hub:
      settings.LOCAL_MODELS === "cached" ? null : new Hub(settings.HF_ENDPOINT ?? "https://huggingface.co"),
    pins: PINS,
    startProgress: downloadProgress(process.stderr, report),
  });
}

async function prepareEmbedder(loader: Loader, settings: Settings): Promise<Embedder | null> {
  const files = await loader.find("embeddings", settings, "LOCAL_EMBEDDING_MODEL", TEXT_MODEL_LAYOUT);
  return files && localEmbedder(loader.start("embed", files, { givesWay: true }), files.versions.weights);
}

async function prepareCrossEncoders(loader: Loader, settings: Settings): Promise<CrossEncoders> {
  const ranking = await loader.find("crossEncoders", settings, "LOCAL_RERANKER_MODEL", TEXT_MODEL_LAYOUT);
  const entailment = await loader.find(
    "crossEncoders",
    settings,
    "LOCAL_ENTAILMENT_MODEL",
    TEXT_MODEL_LAYOUT,
  );
  return {
    reranker: ranking && localReranker(loader.start("rank", ranking)),
    entailer: entailment && localEntailer(loader.start("entail", entailment)),
  };
}

async function prepareVoices(
  loader: Loader,
  settings: Settings,
  espeakProgram: string | null,
): Promise<PiperVoices> {
  const chosen = { researcher: settings.RESEARCHER_VOICE, validator: settings.VALIDATOR_VOICE };
  const names = completeVoices(chosen, DEFAULT_PIPER_VOICES);
  const voices: PiperVoices = {};
  if (!espeakProgram) {
    loader.lacks("voices", "The natural voices get their phonemes from eSpeak NG. Install espeak-ng.");
    return voices;
  }
  for (const speaker of speakerSchema.options) {
    // A name that is not Piper's asks for one of the fallback's voices.
    const voice = parsePiperVoice(names[speaker]);
    const files = voice && (await loader.find("voices", settings, "LOCAL_VOICES_MODEL", voice.layout));
    if (!voice || !files) continue;
    const model = loader.start(
      "speak",
      { name: voice.name, paths: files.paths },
      { givesWay: speaker === "validator" },
    );
    voices[speaker] = { model, language: voice.language, espeakProgram };
  }
  return voices;
}

async function prepareTranscriber(loader: Loader, settings: Settings): Promise<Transcriber | null> {
  const files = await loader.find("transcription", settings, "LOCAL_TRANSCRIPTION_MODEL", WHISPER_LAYOUT);
  return files && whisperTranscriber(loader.start("transcribe", files));
}
