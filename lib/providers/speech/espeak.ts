import { type ExecFileException, execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { audioFormat } from "../../audio/format.js";
import { readWav } from "../../audio/wav.js";
import { ProviderError } from "../error.js";
import { vendorWords } from "../http-failure.js";
import { type Catalogue, espeakVoice, readCatalogue } from "./espeak-voices.js";
import { speakable } from "./speakable.js";
import type { Speech, Voices } from "./speech.js";
import { withoutMarkup } from "./speech.js";
import { baseLanguage } from "./voices.js";

const WORDS_PER_MINUTE = "165";
const UTF_8 = "1";
const TIMEOUT_MS = 60_000;
const MOST_OUTPUT_BYTES = 256 * 1024 * 1024;
const HOW_TO_INSTALL =
  "Install it (`sudo apt install espeak-ng` or `brew install espeak-ng`), or choose another TTS_PROVIDER.";

export function createEspeak(program: string, voices: Partial<Voices> = {}): Speech {
  const queue = pLimit(availableParallelism());
  let catalogue: Catalogue | undefined;
  return {
    info: { name: "local", detail: "eSpeak NG, with a high voice and a low one." },
    concurrency: queue.concurrency,
    speak: ({ text, speaker, language, signal }) =>
      queue(async () => {
        catalogue ??= await listVoices(program, signal);
        const { name, warning } = espeakVoice(catalogue, voices, speaker, baseLanguage(language));
        const options = ["--stdin", "--stdout", "-b", UTF_8, "-s", WORDS_PER_MINUTE, "-v", name];
        const wav = await run(program, options, signal, `${withoutMarkup(speakable(text, language))}\n`);
        if (audioFormat(wav) === "wav") return { sound: readWav(wav), warning };
        throw new ProviderError("local", "rejected", `eSpeak NG wrote no audio. ${HOW_TO_INSTALL}`);
      }),
  };
}

/** Serves where there is no eSpeak NG, so that each turn says why it is not spoken. */
export const missingEspeak: Speech = {
  info: { name: "local", detail: "No voice: eSpeak NG is not installed.", hint: HOW_TO_INSTALL },
  speak: () => Promise.reject(notInstalled()),
};

function notInstalled(): ProviderError {
  return new ProviderError("local", "rejected", `The local voice needs eSpeak NG. ${HOW_TO_INSTALL}`);
}

async function listVoices(program: string, signal: AbortSignal): Promise<Catalogue> {
  const list = async (option: string): Promise<string> => String(await run(program, [option], signal));
  return readCatalogue(...(await Promise.all([list("--voices"), list("--voices=variant")])));
}

function run(program: string, options: string[], signal: AbortSignal, input = ""): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const limits = { signal, timeout: TIMEOUT_MS, maxBuffer: MOST_OUTPUT_BYTES };
    const child = execFile(
      program,
      options,
      { ...limits, encoding: "buffer" },
      (error, output, complaint) => {
        if (error) reject(signal.aborted ? signal.reason : explain(error, String(complaint)));
        else resolve(output);
      },
    );
    // A program that dies early breaks the pipe. Its exit says why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function explain(error: ExecFileException, complaint: string): ProviderError {
  if (error.code === "ENOENT" || error.code === "EACCES") return notInstalled();
  if (error.killed) return new ProviderError("local", "timeout", "eSpeak NG did not finish in time.");
  const cause = vendorWords(complaint, []) || (error.signal ?? `exit code ${error.code}`);
  return new ProviderError(
    "local",
    "unavailable",
    `eSpeak NG failed (${cause}). Reinstall it, or change TTS_PROVIDER.`,
  );
}
