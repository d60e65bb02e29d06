import { isIPv6 } from "node:net";
import { isLoopback } from "../api/http/access.js";
import { type ConversationClient, Soundcheck, SoundcheckError, type Status } from "../client/index.js";
import { loadSettings, type Settings } from "../config/settings.js";
import { listenForInterrupts, unlessAborted } from "./interrupts.js";
import { type ConversationFlags, DEFAULT_USER } from "./options.js";
import { retrying } from "./retrying.js";
import { note } from "./terminal/screen.js";
import { spinning } from "./terminal/spinner.js";

/** A command's connection to Soundcheck. */
export interface Session {
  client: Soundcheck;
  settings: Settings;
  status: Status;
  /** Whose conversations are meant where no user is named. */
  user: string;
  /** Whether the server was started for this command, and ends with it. */
  temporary: boolean;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

interface Needs {
  /** Reading the archive takes no worker, and so loads no model. */
  worker?: boolean;
}

const PROBE_MS = 10_000;

/** Runs `work` against the server that answers, or else against one started for as long as it takes. */
export async function withSession(needs: Needs, work: (session: Session) => Promise<void>): Promise<void> {
  const settings = loadSettings();
  const signal = listenForInterrupts();
  const clientAt = (url: string): Soundcheck => new Soundcheck({ url, token: settings.SOUNDCHECK_TOKEN });
  const run = (client: Soundcheck, status: Status, temporary: boolean): Promise<void> =>
    work({ client, settings, status, user: status.user ?? DEFAULT_USER, temporary, signal });

  const client = clientAt(serverUrl(settings));
  const status = await unlessAborted(
    retrying(() => probe(client), signal),
    signal,
  );
  if (status) {
    if (needs.worker && status.workers === 0)
      note("No worker is running yet. `soundcheck worker` starts one.");
    return run(client, status, false);
  }
  if (!mayStartServer(settings)) {
    throw new SoundcheckError(
      `Soundcheck does not answer at ${client.url}. Start it, or check SOUNDCHECK_URL.`,
      0,
    );
  }

  const roles = await spinning("Starting Soundcheck…", async () => {
    const { startRoles } = await import("./servers/roles.js");
    const privately = { ...settings, HOST: "127.0.0.1", PORT: 0 };
    return startRoles(privately, {
      api: true,
      worker: needs.worker ?? false,
      logLevel: "silent",
      report: note,
      signal,
    });
  });
  try {
    const own = clientAt(roles.url ?? "");
    await Promise.race([run(own, await own.status(), true), roles.failure]);
  } finally {
    await roles.stop();
  }
}

export function withConversation(
  { user, topic }: ConversationFlags,
  needs: Needs,
  work: (conversation: ConversationClient, session: Session) => Promise<void>,
): Promise<void> {
  return withSession(needs, (session) =>
    work(session.client.conversation(user ?? session.user, topic), session),
  );
}

export function serverUrl({ SOUNDCHECK_URL, HOST, PORT }: Settings): string {
  const host = ["0.0.0.0", "::"].includes(HOST) ? "127.0.0.1" : HOST;
  return SOUNDCHECK_URL ?? `http://${isIPv6(host) ? `[${host}]` : host}:${PORT}`;
}

export function mayStartServer({ SOUNDCHECK_URL }: Settings): boolean {
  return SOUNDCHECK_URL === undefined || isLoopback(new URL(SOUNDCHECK_URL).hostname);
}

/** Null if nothing answers, or something that is not Soundcheck. */
export async function probe(client: Soundcheck): Promise<Status | null> {
  try {
    const status = await client.status({ signal: AbortSignal.timeout(PROBE_MS) });
    return typeof status?.workers === "number" ? status : null;
  } catch (error) {
    if (error instanceof SoundcheckError && ![0, 404].includes(error.status)) throw error;
    return null;
  }
}
