import { onTestFinished } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { ProviderError } from "../../../lib/providers/error.js";
import type { SpeechRequest } from "../../../lib/providers/speech/speech.js";
import { soundOf } from "../../../lib/providers/speech/vendor-sound.js";
import { createSpeech } from "../../../worker/providers/speech.js";
import type { SpeechStandIn } from "../../stand-ins/sound.js";

/** Speech as a worker builds it from these settings. An MP3 is decoded, to be measured. */
export async function speakerFor(env: Record<string, string>, espeak: string | null = null) {
  const speech = await createSpeech(parseSettings(env), espeak);
  if (!speech) throw new Error("Speech is off");
  const { signal } = new AbortController();
  return async (text: string, request: Partial<SpeechRequest> = {}) => {
    const { sound, ...said } = await speech.speak({
      text,
      speaker: "researcher",
      language: "en",
      signal,
      ...request,
    });
    const isMp3 = "frames" in sound;
    return { ...said, isMp3, sound: isMp3 ? await soundOf({ bytes: sound.frames }) : sound };
  };
}

/** A stand-in for the length of one test, and speech that goes to it. */
export async function connect(starting: Promise<SpeechStandIn>, env: Record<string, string> = {}) {
  const standIn = await starting;
  onTestFinished(standIn.close);
  return { standIn, say: await speakerFor({ ...standIn.env, ...env }) };
}

export async function failureOf(work: Promise<unknown>): Promise<ProviderError> {
  const outcome = await work.catch((error) => error);
  if (outcome instanceof ProviderError) return outcome;
  throw new Error("Expected a ProviderError", { cause: outcome });
}
