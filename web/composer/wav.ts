const HEADER_BYTES = 44;
const BYTES_PER_SAMPLE = 2;
const PCM_FORMAT = 1;

/** Mono samples from -1 to 1, as a 16-bit WAV file. */
export function encodeWav(samples: Float32Array, sampleRate: number): Blob {
  const dataBytes = samples.length * BYTES_PER_SAMPLE;
  const file = new DataView(new ArrayBuffer(HEADER_BYTES + dataBytes));
  const setText = (offset: number, text: string): void =>
    new Uint8Array(file.buffer).set(new TextEncoder().encode(text), offset);

  setText(0, "RIFF");
  file.setUint32(4, file.byteLength - 8, true);
  setText(8, "WAVEfmt ");
  file.setUint32(16, 16, true); // The size of the format chunk.
  file.setUint16(20, PCM_FORMAT, true);
  file.setUint16(22, 1, true); // Channels.
  file.setUint32(24, sampleRate, true);
  file.setUint32(28, sampleRate * BYTES_PER_SAMPLE, true);
  file.setUint16(32, BYTES_PER_SAMPLE, true);
  file.setUint16(34, BYTES_PER_SAMPLE * 8, true);
  setText(36, "data");
  file.setUint32(40, dataBytes, true);
  for (const [index, sample] of samples.entries()) {
    const clipped = Math.max(-1, Math.min(1, sample));
    file.setInt16(HEADER_BYTES + index * BYTES_PER_SAMPLE, Math.round(clipped * 0x7fff), true);
  }
  return new Blob([file.buffer], { type: "audio/wav" });
}
