import pLimit, { type LimitFunction } from "p-limit";
import { CLIP } from "../../audio/format.js";
import { type Mp3, plainMp3 } from "../../audio/frames.js";
import { joinSamples, type Pcm } from "../../audio/pcm.js";
import { resample } from "../../audio/resample.js";
import { unlessAborted } from "../../background/abort.js";
import { callVendor, type Vendor } from "../vendors/vendor-call.js";
import { speakable } from "./speakable.js";
import type { Speech, SpeechRequest, Voices } from "./speech.js";
import { withoutMarkup } from "./speech.js";
import { splitToFit, type TextLimit } from "./split.js";
import { type AudioReply, soundOf } from "./vendor-sound.js";
import { baseLanguage } from "./voices.js";

/** What every vendor's adapter is given. Unset values take the vendor's defaults. */
export interface SpeechOptions {
  baseUrl?: string | undefined;
  model?: string | undefined;
  voices: Partial<Voices>;
  concurrency?: number | undefined;
  timeoutSeconds: number;
}

/** How one request is to be said. */
export interface Reading {
  warning?: string | undefined;
  /** Makes one call, for a piece of the text that fits the vendor's limit. */
  synthesize(piece: string, signal: AbortSignal, before?: string): Promise<AudioReply>;
}

export interface SpeechVendor extends Vendor {
  detail: string;
  limit: TextLimit;
  misreadsDigits?: boolean;
  /** Holds back the calls that are more than the account may have open. */
  queue: LimitFunction;
  /** Picks the voice. `language` has no region. */
  prepare(request: SpeechRequest): Reading | Promise<Reading>;
}

export const SPEECH_SETTINGS = {
  request: "TTS_MODEL, RESEARCHER_VOICE, VALIDATOR_VOICE",
  timeout: "TTS_TIMEOUT_SECONDS",
  provider: "TTS_PROVIDER",
};

const USUAL_CONCURRENCY = 64;

export function callQueue(concurrency = USUAL_CONCURRENCY): LimitFunction {
  return pLimit(concurrency);
}

export function describeVoices(label: string, model: string, voices: Voices): string {
  return `${label} (${model}), with the voices ${voices.researcher} and ${voices.validator}.`;
}

/** All that vendors have in common: split the text, say the pieces side by side, join them in order. */
export function vendorSpeech(vendor: SpeechVendor): Speech {
  return {
    info: { name: vendor.name, detail: vendor.detail },
    get concurrency() {
      return vendor.queue.concurrency;
    },
    async speak(request) {
      const forTheEar = (text: string): string =>
        withoutMarkup(speakable(text, request.language, { keepsNumbers: !vendor.misreadsDigits }));
      const plain = {
        ...request,
        text: forTheEar(request.text),
        before: request.before && forTheEar(request.before),
        language: baseLanguage(request.language),
      };
      const reading = await callVendor(vendor, request.signal, async () => vendor.prepare(plain));
      const sounds = await sayPieces(vendor, reading, plain);
      return { sound: join(sounds), warning: reading.warning, characters: plain.text.length };
    },
  };
}

async function sayPieces(
  vendor: SpeechVendor,
  reading: Reading,
  request: SpeechRequest,
): Promise<(Pcm | Mp3)[]> {
  const failed = new AbortController();
  const signal = AbortSignal.any([request.signal, failed.signal]);
  // Vendors answer a piece that is only punctuation with an error, or with noise.
  const pieces = splitToFit(request.text, vendor.limit).filter((piece) => /[\p{L}\p{N}]/u.test(piece));
  const say = async (piece: string, index: number): Promise<Pcm | Mp3> => {
    const before = pieces[index - 1] ?? request.before;
    try {
      return await callVendor(vendor, signal, async (call) => {
        const reply = await reading.synthesize(piece, call, before);
        return (pieces.length === 1 && plainMp3(reply.bytes)) || soundOf(reply);
      });
    } catch (error) {
      // The other pieces would be paid for and thrown away.
      failed.abort(error);
      throw error;
    }
  };
  return unlessAborted(Promise.all(pieces.map((piece, index) => vendor.queue(say, piece, index))), signal);
}

/** Only a line of one piece is kept as an MP3. */
function join(pieces: (Pcm | Mp3)[]): Pcm | Mp3 {
  const [first] = pieces;
  if (first && "frames" in first) return first;
  const sounds = pieces.filter((piece) => "samples" in piece);
  const sampleRate = sounds[0]?.sampleRate ?? CLIP.sampleRate;
  return { samples: joinSamples(sounds.map((sound) => resample(sound, sampleRate).samples)), sampleRate };
}
