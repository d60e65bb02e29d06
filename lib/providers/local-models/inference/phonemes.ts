import { execFile } from "node:child_process";
import { promisify } from "node:util";

const ESPEAK_LIMIT_MS = 10_000;
/** A mark that ends a clause, as the ones inside 3.5 and 1,200 do not. */
const CLAUSE_END = /([,;:.!?])["'”’]?(?:\s|$)/u;
const ASIDE = /\s[-–]\s|[—()]/gu;
/** Such as `(en)`, where eSpeak reads a word by another language's rules. */
const LANGUAGE_SWITCH = /\([a-z-]{2,12}\)/g;
/** The stop of an initial or a title, which is no reason to pause. */
const ABBREVIATION_STOP = /(?<=(?:^|[\s.])(?:\p{Lu}|Mrs?|Ms|Dr|St))\.(?=\s)/gu;

/** A sentence in IPA, with the punctuation that eSpeak drops put back: a voice takes its melody from it. */
export async function phonemize(sentence: string, program: string, voice: string): Promise<string> {
  const plain = sentence.replace(ASIDE, ", ").replace(ABBREVIATION_STOP, "");
  const parts = plain.split(CLAUSE_END);
  const clauses: string[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const [words = "", mark = ""] = parts.slice(index, index + 2);
    const phonemes = words.trim() && (await runEspeak(words, program, voice));
    if (phonemes) clauses.push(phonemes + mark);
  }
  return clauses.join(" ");
}

async function runEspeak(text: string, program: string, voice: string): Promise<string> {
  const args = ["-q", "--ipa", "-b", "1", "-v", voice, "--stdin"];
  const running = promisify(execFile)(program, args, { timeout: ESPEAK_LIMIT_MS });
  // If the program exits before it reads, its exit says why.
  running.child.stdin?.on("error", () => {}).end(`${text}\n`);
  const { stdout } = await running.catch(() => {
    throw new Error(`${program} gave no phonemes for its voice ${voice}`);
  });
  return stdout.replace(LANGUAGE_SWITCH, "").replace(/\s+/g, " ").trim();
}
