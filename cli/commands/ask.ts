import { type Command, Option } from "commander";
import { LIMITS } from "../../lib/contract/limits.js";
import { questionSchema } from "../../lib/contract/requests.js";
import { EXIT, Failure, UsageError } from "../failure.js";
import { readBytes, requireWritable } from "../input/files.js";
import { readOutline } from "../input/outline.js";
import { readStandardInput } from "../input/text.js";
import { findDocuments } from "../input/walk.js";
import {
  type ConversationFlags,
  collect,
  conversationCommand,
  examples,
  type SearchFlags,
  searchOptionsOf,
  valid,
  withSearchFlags,
} from "../options.js";
import { conversationOf, withSession } from "../session.js";
import { requireDone, submitOnce } from "../turns/follow.js";
import { presentWithPlan } from "../turns/plan.js";
import { playerFor } from "../turns/players.js";
import { uploadFiles } from "../upload.js";

interface AskFlags extends ConversationFlags, SearchFlags {
  deep?: boolean;
  approvePlan?: boolean;
  outline?: string;
  file?: string[];
  audio?: string;
  saveAudio?: string;
  play: boolean;
  strict?: boolean;
}

export function askCommand(): Command {
  return withSearchFlags(conversationCommand("ask"))
    .description("ask one question, and read and hear the checked answer")
    .argument("[question...]", "the question (default: standard input)")
    .option("-f, --file <path>", "add a file, folder or address to the topic first (repeatable)", collect)
    .option("--deep", "write a report in sections")
    .addOption(
      new Option("--approve-plan", "show the report's outline first, to approve, edit or cancel").implies({
        deep: true,
      }),
    )
    .addOption(
      new Option("--outline <file>", "the report's sections: headings, each with its question beneath")
        .implies({ deep: true })
        .conflicts("audio"),
    )
    .option("--audio <file>", "ask the question in this recording")
    .option("--save-audio <file>", "save both voices as one MP3")
    .option("--no-play", "save the audio, and do not play it")
    .option("--strict", `exit with ${EXIT.notValidated} unless the answer is validated`)
    .addHelpText(
      "after",
      examples(
        'soundcheck ask --file report.pdf "What were the main risks?"',
        'soundcheck ask --topic batteries --recency month "Who makes sodium-ion cells?"',
        'echo "And who is the largest?" | soundcheck ask --topic batteries --json',
        'soundcheck ask --deep --approve-plan --topic batteries "Should we move to sodium-ion cells?"',
        "soundcheck ask --audio question.wav --save-audio answer.mp3",
      ),
    )
    .action(ask);
}

async function ask(words: string[], flags: AskFlags): Promise<void> {
  const { json, saveAudio, approvePlan } = flags;
  const outline = flags.outline === undefined ? undefined : await readOutline(flags.outline);
  const options = {
    ...searchOptionsOf(flags),
    ...(flags.deep && { depth: "deep" as const, approvePlan, outline }),
  };
  const found = findDocuments(flags.file ?? []);
  if (saveAudio !== undefined) requireWritable(saveAudio);
  const question = flags.audio === undefined ? await typedQuestion(words) : recording(flags.audio, words);

  await withSession({ worker: true }, async (session) => {
    const conversation = conversationOf(session, flags);
    const { refused } = await uploadFiles(conversation, found, session.signal);
    if (refused.length > 0)
      throw new Failure("The question was not asked, as a file was refused.", EXIT.refusedFile);
    const id = await submitOnce(conversation, question, options, session.signal);
    const turn = await presentWithPlan(session, conversation, id, {
      json,
      player: playerFor(flags),
      saveAudio,
    });
    requireDone(turn, session.signal);
    if (flags.strict && !turn.validation?.validated)
      throw new Failure("The answer is not validated.", EXIT.notValidated);
  });
}

async function typedQuestion(words: string[]): Promise<string> {
  if (words.length === 0 && process.stdin.isTTY) {
    throw new UsageError('The question is missing. Try: soundcheck ask "Why is the sky blue?"');
  }
  const typed = words.join(" ");
  const text = words.length === 0 || typed === "-" ? await readStandardInput() : typed;
  return valid(questionSchema, text, () => "The question");
}

function recording(path: string, words: string[]): Blob {
  if (words.length > 0) throw new UsageError("Give a question or --audio, not both.");
  return new Blob([readBytes(path, LIMITS.recordingBytes)]);
}
