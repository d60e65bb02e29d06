import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ConversationClient, Turn } from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import type { Settings } from "../../lib/config/settings.js";
import { type ConversationName, conversationKey, slugOf } from "../../lib/contract/names.js";
import { defaultHome } from "../../lib/local/system/user.js";

/** Readable by its topic, and told apart by its hash: a whole name can be too long for a folder. */
export function audioFolder({ SOUNDCHECK_HOME }: Settings, name: ConversationName): string {
  const topic = [...slugOf(name.topic)].slice(0, 40).join("");
  const hash = createHash("sha256").update(conversationKey(name)).digest("hex").slice(0, 8);
  return resolve(SOUNDCHECK_HOME ?? defaultHome(), "audio", `${topic}-${hash}`);
}

/** Saves a turn as one MP3, at `wanted` or else under the data folder, and returns the path. */
export async function saveAudio(
  conversation: ConversationClient,
  turn: Turn,
  settings: Settings,
  wanted?: string,
): Promise<string> {
  const audio = await retrying(() => conversation.audio(turn.id));
  const folder = audioFolder(settings, conversation.name);
  if (!wanted) await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = wanted ?? join(folder, `turn-${Number(turn.number)}.mp3`);
  await writeFile(path, new Uint8Array(await audio.arrayBuffer()));
  return path;
}
