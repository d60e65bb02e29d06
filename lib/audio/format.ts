/**
 * Every clip is a bare run of mono MP3 frames at this sample rate and a constant bit rate, with no tag and no
 * Xing frame. So clips can be joined end to end. The bit rate is that of the clips that we encode ourselves.
 */
export const CLIP = { sampleRate: 24_000, kilobitsPerSecond: 48 } as const;

/** Each is also the file extension that transcription vendors expect. */
export type AudioFormat = "wav" | "mp3" | "flac" | "ogg" | "webm" | "m4a";

const SIGNATURES: [AudioFormat, RegExp][] = [
  ["wav", /^RIFF.{4}WAVE/s],
  ["flac", /^fLaC/],
  ["ogg", /^OggS/],
  ["webm", /^.Eß£.{1,48}(?:webm|matroska)/s],
  // Pictures (HEIC, AVIF) come in the same box, under other brands.
  ["m4a", /^.{4}ftyp(?:M4[AB] |mp4|iso|dash|3gp|qt)/s],
];

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44_100, 48_000, 32_000];

/** What a file holds, told from its content. Null if it is no audio that we know. */
export function audioFormat(bytes: Uint8Array): AudioFormat | null {
  const head = String.fromCharCode(...bytes.subarray(0, 64));
  const signed = SIGNATURES.find(([, signature]) => signature.test(head));
  return signed?.[0] ?? (isMp3(bytes, head) ? "mp3" : null);
}

/** MP3 has no signature, and raw samples can look like one frame's header, but not like three in a row. */
function isMp3(bytes: Uint8Array, head: string): boolean {
  if (head.startsWith("ID3") && bytes.length > 10 && head.charCodeAt(3) <= 4) return true;
  let offset = 0;
  for (let frame = 0; frame < 3; frame++) {
    const length = frameLength(bytes.subarray(offset, offset + 3));
    if (!length) return false;
    offset += length;
  }
  return true;
}

/** Of the MP3 frame that these bytes begin with, or 0. */
export function frameLength([sync = 0, kind = 0, rates = 0]: Uint8Array): number {
  const version = (kind >> 3) & 3;
  const isLayer3 = sync === 0xff && (kind & 0xe6) === 0xe2 && version !== 1;
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[rates >> 4];
  const rate = MPEG1_RATES[(rates >> 2) & 3];
  if (!isLayer3 || !kbps || !rate) return 0;
  // MPEG-2 halves both the rate and the frame. MPEG-2.5 (version 0) halves the rate again.
  return Math.floor(((version === 0 ? 288_000 : 144_000) * kbps) / rate) + ((rates >> 1) & 1);
}
