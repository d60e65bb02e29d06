import { decodeAudio } from "../../audio/decode.js";
import { audioFormat, CLIP } from "../../audio/format.js";
import { AudioError, type Pcm, readSamples } from "../../audio/pcm.js";
import { readWav } from "../../audio/wav.js";

export interface AudioReply {
  bytes: Uint8Array;
  contentType?: string | null;
  /** Whether headerless samples were asked for. */
  raw?: boolean;
}

/** The rate of headerless samples, with every vendor that sends them. */
const RAW_RATE = 24_000;
const LONGEST_REPLY_SECONDS = 1_200;

export async function audioReply(response: Response): Promise<AudioReply> {
  return {
    bytes: new Uint8Array(await response.arrayBuffer()),
    contentType: response.headers.get("content-type"),
  };
}

/** Goes by what arrived and not by what was asked for, since servers and proxies ignore the format. */
export async function soundOf(reply: AudioReply): Promise<Pcm> {
  const sound = await decode(reply);
  if (!sound) throw new AudioError("Its codec cannot be decoded.");
  if (sound.samples.length === 0) throw new AudioError("The reply is empty.");
  return sound;
}

async function decode({ bytes, contentType, raw }: AudioReply): Promise<Pcm | null> {
  const format = audioFormat(bytes);
  if (format === "wav") return readWav(bytes);
  if (format) return decodeAudio(bytes, { sampleRate: CLIP.sampleRate, maxSeconds: LONGEST_REPLY_SECONDS });
  const type = contentType?.toLowerCase() ?? "";
  const isRaw = type.includes("pcm") || (raw && !/text|json|xml|aac/.test(type));
  if (!isRaw) throw new AudioError("The reply is not in a known audio format.");
  return { samples: readSamples(bytes), sampleRate: RAW_RATE };
}
