import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import { retrying } from "../../client/retry.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { briefingRequestSchema } from "../../lib/contract/requests.js";
import { EXIT, Failure } from "../failure.js";
import { requireWritable } from "../input/files.js";
import { findDocuments } from "../input/walk.js";
import {
  asCount,
  type ConversationFlags,
  collect,
  conversationCommand,
  examples,
  valid,
} from "../options.js";
import { conversationOf, withSession } from "../session.js";
import { requireDone } from "../turns/follow.js";
import { playerFor } from "../turns/players.js";
import { presentTurn } from "../turns/present.js";
import { uploadFiles } from "../upload.js";

interface BriefFlags extends ConversationFlags {
  minutes?: number;
  file?: string[];
  saveAudio?: string;
  play: boolean;
}

export function briefCommand(): Command {
  return conversationCommand("brief")
    .description("hear a topic's documents and findings as a checked episode in two voices")
    .argument("[focus...]", "what to dwell on (default: the whole topic)")
    .option("-m, --minutes <number>", `how long, from 1 to ${LIMITS.briefingMinutes} (default: 5)`, asCount)
    .option("-f, --file <path>", "add a file, folder or address to the topic first (repeatable)", collect)
    .option("--save-audio <file>", "save the episode as one MP3")
    .option("--no-play", "save the audio, and do not play it")
    .addHelpText(
      "after",
      examples(
        "soundcheck brief --file report.pdf",
        'soundcheck brief --topic batteries --minutes 10 --save-audio costs.mp3 "costs"',
      ),
    )
    .action(brief);
}

async function brief(words: string[], flags: BriefFlags): Promise<void> {
  const { json, saveAudio, minutes } = flags;
  const given = { focus: words.join(" ") || undefined, minutes };
  const request = valid(briefingRequestSchema, given, ([field]) =>
    field === "minutes" ? "--minutes" : "The focus",
  );
  const found = findDocuments(flags.file ?? []);
  if (saveAudio !== undefined) requireWritable(saveAudio);

  await withSession({ worker: true }, async (session) => {
    const { signal } = session;
    const conversation = conversationOf(session, flags);
    const { refused } = await uploadFiles(conversation, found, signal);
    if (refused.length > 0)
      throw new Failure("No briefing was made, as a file was refused.", EXIT.refusedFile);
    const idempotencyKey = randomUUID();
    const { id } = await retrying(() => conversation.brief({ ...request, idempotencyKey }), { signal });
    requireDone(
      await presentTurn(session, conversation, id, { json, player: playerFor(flags), saveAudio }),
      signal,
    );
  });
}
