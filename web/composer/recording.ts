import { LIMITS } from "../../lib/contract/limits.js";
import { encodeWav } from "./wav.js";

const SAMPLE_RATE = 16_000;

export interface Recording {
  startedAt: number;
  /** How loud the microphone is now, from 0 to 1. */
  level(): number;
  /** Lets go of the microphone and gives what was said, as 16 kHz mono WAV. */
  finish(): Promise<Blob>;
  discard(): void;
}

export async function startRecording(): Promise<Recording> {
  const stream = await openMicrophone();
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  const context = new AudioContext();
  const analyser = new AnalyserNode(context);
  const wave = new Float32Array(analyser.fftSize);
  context.createMediaStreamSource(stream).connect(analyser);
  recorder.start();

  const discard = (): void => {
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    context.close().catch(() => {});
  };
  return {
    startedAt: Date.now(),
    discard,
    level: () => {
      analyser.getFloatTimeDomainData(wave);
      return Math.min(1, Math.max(...wave.map(Math.abs)));
    },
    finish: async () => {
      discard();
      return toWav(await recorded);
    },
  };
}

async function openMicrophone(): Promise<MediaStream> {
  if (!window.isSecureContext)
    throw new Error("Browsers allow the microphone only over HTTPS or on localhost.");
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  } catch (error) {
    throw new Error(
      error instanceof DOMException && error.name === "NotAllowedError"
        ? "The microphone is blocked. Allow it in this site's settings, then try again."
        : "No microphone could be opened. Check that one is connected and not in use.",
    );
  }
}

/** Each browser records in a format of its own, and can decode it at the rate that we ask for. */
async function toWav(recorded: Blob): Promise<Blob> {
  const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const sound = await decoder.decodeAudioData(await recorded.arrayBuffer()).catch(() => null);
  if (!sound) throw new Error("Nothing was recorded. Speak your question, then send it.");
  return encodeWav(sound.getChannelData(0).subarray(0, LIMITS.recordingSeconds * SAMPLE_RATE), SAMPLE_RATE);
}
