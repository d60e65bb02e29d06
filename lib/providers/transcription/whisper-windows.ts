const SAMPLE_RATE = 16_000;
const WINDOW = 30 * SAMPLE_RATE;
const EARLIEST_CUT = 20 * SAMPLE_RATE;
const SLICE = SAMPLE_RATE / 10;
/** About -60 dB. */
const AUDIBLE = 30;
/** Speech rises and falls by far more than this; a hum or a hiss does not. */
const LEAST_CONTRAST = 1.5;

/** Cuts 16 kHz sound into the 30 seconds that Whisper hears at most, at its quietest moments. */
export function splitAtPauses(samples: Int16Array): Int16Array[] {
  const windows: Int16Array[] = [];
  let from = 0;
  while (samples.length - from > WINDOW) {
    const levels = loudness(samples.subarray(from + EARLIEST_CUT, from + WINDOW));
    const to = from + EARLIEST_CUT + (levels.lastIndexOf(Math.min(...levels)) + 0.5) * SLICE;
    windows.push(samples.slice(from, to));
    from = to;
  }
  return [...windows, samples.slice(from)];
}

/** False for silence and for steady noise, in which Whisper would hear words. */
export function mayHoldSpeech(window: Int16Array): boolean {
  const levels = loudness(window);
  const loudest = Math.max(...levels);
  return loudest > AUDIBLE && loudest > LEAST_CONTRAST * Math.min(...levels);
}

/** The root mean square of each whole tenth of a second. */
function loudness(samples: Int16Array): number[] {
  return Array.from({ length: Math.floor(samples.length / SLICE) }, (_, index) => {
    const slice = samples.subarray(index * SLICE, (index + 1) * SLICE);
    return Math.sqrt(slice.reduce((sum, sample) => sum + sample * sample, 0) / SLICE);
  });
}
