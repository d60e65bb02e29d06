import type { Settings } from "../../lib/config/settings.js";
import type { Speech } from "../../lib/providers/speech/speech.js";
import { type LocalModelOptions, type LocalModels, prepareLocalModels } from "./local-models.js";
import { createSpeech, fallbackSettings } from "./speech.js";

const ONLY_VOICES = { voices: true, embeddings: false, crossEncoders: false, transcription: false };

/** Null if there is none. The natural local voices are loaded only once they are needed. */
export async function createFallbackSpeech(
  given: Settings,
  { espeakProgram, report }: Omit<LocalModelOptions, "wants">,
): Promise<(Speech & { close?(): Promise<void> }) | null> {
  const settings = fallbackSettings(given);
  const speech = await createSpeech(settings, espeakProgram);
  if (!speech || settings.TTS_PROVIDER !== "local") return speech;
  if (!espeakProgram) return null;
  let local: Promise<LocalModels> | undefined;
  return {
    info: speech.info,
    async speak(request) {
      local ??= prepareLocalModels(settings, { wants: ONLY_VOICES, espeakProgram, report });
      return (await local).withVoices(speech).speak(request);
    },
    close: async () => (await local)?.close(),
  };
}
