/** Mono sound as 16-bit samples. */
export interface Pcm {
  samples: Int16Array;
  sampleRate: number;
}
