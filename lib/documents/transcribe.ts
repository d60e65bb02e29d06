import { setTimeout } from "node:timers/promises";
import { ProviderError } from "../providers/error.js";
import type { Transcriber } from "../providers/transcription/transcriber.js";
import type { Clip, ReadFile } from "./reader.js";
import { refusals } from "./refusals.js";
import { type Cue, sectionsOfCues } from "./transcript.js";

const ATTEMPTS = 5;
const LONGEST_WAIT_MS = 120_000;

/** Turns a file's clips into sections. This runs in the worker, since the reading process has no keys. */
export async function withClipsHeard(
  { clips = [], ...file }: ReadFile,
  transcriber: Transcriber | null,
  signal: AbortSignal,
): Promise<ReadFile> {
  for (const attachment of new Set(clips.map((clip) => clip.attachment))) {
    try {
      if (!transcriber) throw refusals.noTranscriber();
      const cues: Cue[] = [];
      for (const clip of clips.filter((one) => one.attachment === attachment)) {
        cues.push({ seconds: clip.seconds, text: await hear(clip, transcriber, signal) });
      }
      const sections = sectionsOfCues(cues.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)));
      if (sections.length === 0) throw refusals.noWordsHeard();
      file.sections.push(...sections.map((section) => ({ ...section, ...(attachment && { attachment }) })));
    } catch (error) {
      const isFinal =
        error instanceof Error && !signal.aborted && !(error instanceof ProviderError && error.retryable);
      if (!attachment || !isFinal) throw error;
      file.warnings.push(`Attachment ${attachment} was not read. ${error.message}`);
    }
  }
  return file;
}

/** Retried here, as the step's own retry would pay for every earlier clip again, and meet the same rate limit. */
async function hear({ bytes }: Clip, transcriber: Transcriber, signal: AbortSignal): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await transcriber.transcribe({ bytes, signal });
    } catch (error) {
      if (!(error instanceof ProviderError) || !error.retryable || attempt === ATTEMPTS) throw error;
      const wait = error.details.retryAfterMs ?? 500 * 2 ** attempt;
      if (wait > LONGEST_WAIT_MS) throw error;
      await setTimeout(wait, undefined, { signal });
    }
  }
}
