import { AudioError } from "../../audio/pcm.js";
import { decodeRecording } from "../../audio/recording.js";
import { ProviderError } from "../error.js";
import type { ModelProcess } from "../local-models/model-process.js";
import type { Transcriber } from "./transcriber.js";
import { mayHoldSpeech, splitAtPauses } from "./whisper-windows.js";

export function whisperTranscriber(model: ModelProcess<"transcribe">): Transcriber {
  return {
    info: { name: "local", detail: `Hears questions with ${model.name}.` },
    async transcribe({ bytes, signal }) {
      const { samples } = await decodeRecording(bytes).catch((error: unknown) => {
        throw error instanceof AudioError ? new ProviderError("local", "rejected", error.message) : error;
      });
      const texts = await model.runEach(splitAtPauses(samples).filter(mayHoldSpeech), signal);
      return texts.filter(Boolean).join(" ");
    },
  };
}
