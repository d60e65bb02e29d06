import { onTestFinished } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { ProviderError } from "../../../lib/providers/error.js";
import type { SpeechRequest } from "../../../lib/providers/speech/speech.js";
import { createSpeech } from "../../../worker/providers/speech.js";
import type { SpeechStandIn } from "../../stand-ins/sound.js";

/** Speech as a worker builds it from these settings. */
export async function speakerFor(env: Record<string, string>, espeak: string | null = null) {
  const speech = await createSpeech(parseSettings(env), espeak);
  if (!speech) throw new Error("Speech is off");
  return (text: string, request: Partial<SpeechRequest> = {}) =>
    speech.speak({
      text,
      speaker: "researcher",
      language: "en",
      signal: new AbortController().signal,
      ...request,
    });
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
