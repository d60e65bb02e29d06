import { editFrames, type Mp3 } from "./frames.js";
import { FULL_SCALE, type Pcm } from "./pcm.js";

const FRAME_MS = 20;
/** About what podcasts are mastered to in mono. */
const SPEECH_LEVEL = FULL_SCALE * 10 ** (-19 / 20);
const HIGHEST_PEAK = FULL_SCALE * 0.98;
/** A frame this far below the loudest is a pause. */
const PAUSE_SHARE = 0.02;
/** Kept on each side of the speech, for a soft consonant. */
const MARGIN_FRAMES = 4;
const PAUSE_MS = 280;
/** Half a step of an MP3's loudness, whose steps are rounded down. */
const HALF_STEP = 10 ** (0.75 / 20);

/** Any voice at the same loudness, with the same pause after it in place of its own silences. */
export function levelled(sound: Pcm): Pcm {
  const speech = speechIn(sound);
  if (!speech) return sound;
  const kept = sound.samples.subarray(speech.start, speech.end);
  const samples = new Int16Array(kept.length + speech.pause);
  for (let index = 0; index < kept.length; index++)
    samples[index] = limited((kept[index] ?? 0) * speech.gain);
  return { samples, sampleRate: sound.sampleRate };
}

/** The same, for MP3 frames and the sound that they decode to. No peak can be rounded off here, so none may clip. */
export function levelledFrames(mp3: Mp3, sound: Pcm): Uint8Array {
  const speech = speechIn(sound);
  if (!speech) return mp3.frames;
  let peak = 0;
  for (let index = speech.start; index < speech.end; index++)
    peak = Math.max(peak, Math.abs(sound.samples[index] ?? 0));
  return editFrames(mp3, {
    ...speech,
    gain: Math.min(speech.gain * HALF_STEP, Math.max(1, HIGHEST_PEAK / peak)),
  });
}

/** Where the speech is, and the gain and the pause that it needs, in samples. Null for silence. */
function speechIn({
  samples,
  sampleRate,
}: Pcm): { start: number; end: number; gain: number; pause: number } | null {
  const size = Math.round((sampleRate * FRAME_MS) / 1000);
  const powers = Array.from({ length: Math.ceil(samples.length / size) }, (_, frame) =>
    powerOf(samples.subarray(frame * size, (frame + 1) * size)),
  );
  const floor = powers.reduce((most, power) => Math.max(most, power), 0) * PAUSE_SHARE ** 2;
  const isSpeech = (power: number): boolean => power > floor;
  const spoken = powers.filter(isSpeech);
  if (spoken.length === 0) return null;
  return {
    start: Math.max(0, powers.findIndex(isSpeech) - MARGIN_FRAMES) * size,
    end: (powers.findLastIndex(isSpeech) + 1 + MARGIN_FRAMES) * size,
    gain: SPEECH_LEVEL / Math.sqrt(spoken.reduce((sum, power) => sum + power, 0) / spoken.length),
    pause: Math.round((sampleRate * PAUSE_MS) / 1000),
  };
}

function powerOf(frame: Int16Array): number {
  let squares = 0;
  for (let index = 0; index < frame.length; index++) squares += (frame[index] ?? 0) ** 2;
  return squares / frame.length;
}

/** Rounds off the rare peak, which would otherwise clip or keep the whole line quiet. */
function limited(sample: number): number {
  const knee = HIGHEST_PEAK * 0.7;
  const over = Math.abs(sample) - knee;
  if (over <= 0) return sample;
  return Math.sign(sample) * (knee + (HIGHEST_PEAK - knee) * Math.tanh(over / (HIGHEST_PEAK - knee)));
}
