import { decodeRecording } from "../../audio/recording.js";
import type { ModelProcess } from "../local-models/model-process.js";
import type { Transcriber } from "./transcriber.js";
import { mayHoldSpeech, splitAtPauses } from "./whisper-windows.js";

const HAS_WORDS = /[\p{L}\p{N}]/u;

export function whisperTranscriber(model: ModelProcess<"transcribe">): Transcriber {
  return {
    info: { name: "local", detail: `Hears questions with ${model.name}.` },
    async transcribe({ bytes, signal }) {
      const { samples } = await decodeRecording(bytes);
      const texts = await model.runEach(splitAtPauses(samples).filter(mayHoldSpeech), signal);
      return texts.filter((text) => HAS_WORDS.test(text)).join(" ");
    },
  };
}
