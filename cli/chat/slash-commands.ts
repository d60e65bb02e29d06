import { homedir } from "node:os";
import type { ConversationClient, SearchOptions } from "../../client/index.js";
import { UsageError } from "../failure.js";
import { findDocuments } from "../input/walk.js";
import { latestTurns, waitingTurn } from "../lists.js";
import type { Session } from "../session.js";
import type { Prompt } from "../terminal/prompt.js";
import { note, show } from "../terminal/screen.js";
import { isInteractive } from "../turns/plan.js";
import { Playback } from "../turns/playback.js";
import { Player } from "../turns/players.js";
import { listen } from "../turns/present.js";
import { uploadFiles } from "../upload.js";
import { briefHistory } from "../views/history.js";
import { answer, seeThrough } from "./answer.js";
import { chooseTopic } from "./choose.js";
import { showRecap } from "./recap.js";

/** What a chat keeps between questions, and its commands change. */
export interface Chat {
  readonly session: Session;
  readonly prompt: Prompt;
  readonly search: SearchOptions;
  conversation: ConversationClient;
  /** Null while muted. */
  player: Player | null;
}

interface SlashCommand {
  name: string;
  argument?: string;
  does: string;
  run(chat: Chat, argument: string): Promise<void> | void;
}

const COMMANDS: SlashCommand[] = [
  { name: "/add", argument: "PATH", does: "add a file, folder or address to this topic", run: add },
  {
    name: "/report",
    argument: "QUESTION",
    does: "write a report, once you approve its outline",
    run: report,
  },
  { name: "/plan", does: "decide on an outline that was left waiting", run: plan },
  { name: "/topic", argument: "[NAME]", does: "go to another topic", run: changeTopic },
  { name: "/history", does: "show this topic's turns", run: history },
  { name: "/again", does: "hear the last answer again", run: playAgain },
  { name: "/mute", does: "turn the voices off, or on again", run: toggleSound },
  { name: "/help", does: "show this list", run: help },
  { name: "/quit", does: "leave; so does Ctrl-D", run: ({ prompt }) => prompt.close() },
];

export async function runSlashCommand(chat: Chat, line: string): Promise<void> {
  const [name = ""] = line.split(/\s/, 1);
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (!command) throw new UsageError(`There is no ${name}. /help lists the commands.`);
  await command.run(chat, line.slice(name.length).trim());
}

async function add({ conversation, prompt }: Chat, typed: string): Promise<void> {
  if (!typed) throw new UsageError("Name a file or folder: /add report.pdf");
  const found = findDocuments([pathFrom(typed)]);
  await prompt.interruptible(async (signal) => void (await uploadFiles(conversation, found, signal)));
}

/** A terminal quotes or escapes the path of a file that is dropped on it. */
function pathFrom(typed: string): string {
  const unquoted = /^(["'])(.*)\1$/.exec(typed)?.[2] ?? typed.replace(/\\(.)/g, "$1");
  return unquoted.replace(/^~(?=\/|$)/, homedir);
}

function report(chat: Chat, question: string): Promise<void> {
  return answer(chat, question, { depth: "deep", approvePlan: isInteractive() });
}

function plan(chat: Chat): Promise<void> {
  return seeThrough(chat, async () => (await waitingTurn(chat.conversation)).id);
}

async function changeTopic(chat: Chat, name: string): Promise<void> {
  const { user } = chat.conversation.name;
  const topic = name || (await chooseTopic(chat.session, user, chat.prompt));
  if (topic === null) return;
  chat.conversation = chat.session.client.conversation(user, topic);
  await showRecap(chat.conversation);
}

async function history({ conversation }: Chat): Promise<void> {
  show({ turns: await latestTurns(conversation) }, briefHistory);
}

async function playAgain({ session, conversation, prompt }: Chat): Promise<void> {
  const [turn] = await latestTurns(conversation, 1);
  if (!turn?.audio.length) throw new Error("The last turn has no audio.");
  await prompt.interruptible(async (signal) => {
    const playback = new Playback(session.client, new Player(), signal);
    for (const clip of turn.audio) playback.add(clip);
    if (!(await listen(playback))) throw new Error("It cannot be played here. `soundcheck doctor` says why.");
  });
}

function toggleSound(chat: Chat): void {
  chat.player = chat.player ? null : new Player();
  note(chat.player ? "The voices are on." : "The voices are off. Their audio is saved instead.");
}

function help(): void {
  const rows = COMMANDS.map(({ name, argument = "", does }) => [`${name} ${argument}`, does]);
  show(rows, (cells, look) => look.table(["COMMAND", "DOES"], cells));
}
