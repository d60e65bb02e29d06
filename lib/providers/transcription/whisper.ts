import { AudioError } from "../../audio/pcm.js";
import { decodeRecording } from "../../audio/recording.js";
import { ProviderError } from "../error.js";
import type { ModelProcess } from "../local-models/model-process.js";
import type { Transcriber } from "./transcriber.js";
import { mayHoldSpeech, splitAtPauses, unheardRest } from "./whisper-windows.js";

type Whisper = ModelProcess<"transcribe">;

export function whisperTranscriber(model: Whisper): Transcriber {
  return {
    info: { name: "local", detail: `Hears questions with ${model.name}.` },
    async transcribe({ bytes, signal }) {
      const { samples } = await decodeRecording(bytes).catch((error: unknown) => {
        throw error instanceof AudioError ? new ProviderError("local", "rejected", error.message) : error;
      });
      const texts: string[] = [];
      for (const window of splitAtPauses(samples).filter(mayHoldSpeech)) {
        texts.push(...(await hearAll(model, window, signal)));
      }
      return texts.join(" ");
    },
  };
}

/** Whisper sometimes stops at a pause, so it is given again what it did not reach. */
async function hearAll(model: Whisper, window: Int16Array, signal: AbortSignal): Promise<string[]> {
  const heard = await model.run(window, signal);
  if (!heard) return [];
  const rest = unheardRest(window, heard.seconds);
  return [heard.text, ...(rest ? await hearAll(model, rest, signal) : [])];
}
