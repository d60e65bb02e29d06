import { LIMITS } from "../contract/limits.js";
import { decodeAudio } from "./decode.js";
import { AudioError, type Pcm } from "./pcm.js";
import { isSilent } from "./silence.js";

export { audioFormat as recordingFormat } from "./format.js";

const FOR_TRANSCRIPTION = { sampleRate: 16_000, maxSeconds: LIMITS.recordingSeconds };

/** A spoken question at 16 kHz. Throws an `AudioError` that says why it cannot be had. */
export async function decodeRecording(bytes: Uint8Array): Promise<Pcm> {
  const sound = await decodeAudio(bytes, FOR_TRANSCRIPTION);
  if (sound) return sound;
  throw new AudioError(
    "This recording's codec cannot be decoded locally. Send WAV, MP3, FLAC or Opus, " +
      "or set TRANSCRIPTION_PROVIDER to openai or groq.",
  );
}

/** Why a recording cannot be a question. Null if it can, or if only a vendor could tell. */
export async function recordingProblem(bytes: Uint8Array): Promise<string | null> {
  try {
    const sound = await decodeAudio(bytes, FOR_TRANSCRIPTION);
    return sound && isSilent(sound) ? "The recording is silent. Check the microphone, and ask again." : null;
  } catch (error) {
    if (error instanceof AudioError) return error.message;
    throw error;
  }
}
