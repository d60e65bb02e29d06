import { type ConversationClient, type Soundcheck, SoundcheckError, type Status } from "../client/index.js";
import { retrying } from "../client/retry.js";
import { unlessAborted } from "../lib/background/abort.js";
import { loadSettings, type Settings } from "../lib/config/settings.js";
import { clientOf, mayStartServer, probe, publicUrl } from "./address.js";
import { listenForInterrupts } from "./interrupts.js";
import { type ConversationFlags, DEFAULT_USER } from "./options.js";
import type { RunningRoles } from "./servers/roles.js";
import { note } from "./terminal/screen.js";
import { spinning } from "./terminal/spinner.js";

/** A command's connection to Soundcheck. */
export interface Session {
  client: Soundcheck;
  settings: Settings;
  status: Status;
  /** Whose conversations are meant where no user is named. */
  user: string;
  /** The server that was started for this command alone, if none answered. */
  ownServer: RunningRoles | null;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

interface Needs {
  /** Reading the archive takes no worker, and so loads no model. */
  worker?: boolean;
}

/** Runs `work` against the server that answers, or else against one started for as long as it takes. */
export async function withSession(needs: Needs, work: (session: Session) => Promise<void>): Promise<void> {
  const session = await openSession(loadSettings(), needs, listenForInterrupts());
  const { ownServer } = session;
  try {
    await Promise.race([work(session), ...(ownServer ? [ownServer.failure] : [])]);
  } finally {
    await ownServer?.stop();
  }
}

/** For work that is over in a request or two, and that Ctrl-C may simply walk away from. */
export function withConversation(
  { user, topic }: ConversationFlags,
  work: (conversation: ConversationClient, session: Session) => Promise<void>,
): Promise<void> {
  return withSession({}, (session) =>
    unlessAborted(work(conversationOf(session, { user, topic }), session), session.signal),
  );
}

export function conversationOf(session: Session, { user, topic }: ConversationFlags): ConversationClient {
  return session.client.conversation(user ?? session.user, topic);
}

/** The caller stops `ownServer`. */
export async function openSession(settings: Settings, needs: Needs, signal: AbortSignal): Promise<Session> {
  const sessionOf = (client: Soundcheck, status: Status, ownServer: RunningRoles | null): Session => ({
    client,
    settings,
    status,
    user: status.user ?? DEFAULT_USER,
    ownServer,
    signal,
  });

  const client = clientOf(settings);
  const status = await unlessAborted(
    retrying(() => probe(client), { signal }),
    signal,
  );
  if (needs.worker && status?.workers === 0)
    note("No worker is running yet. `soundcheck worker` starts one.");
  if (status) return sessionOf(client, status, null);
  if (!mayStartServer(settings)) {
    throw new SoundcheckError(
      `Soundcheck does not answer at ${client.url}. Start it, or check SOUNDCHECK_URL.`,
      0,
    );
  }

  const server = await spinning("Starting Soundcheck…", () => startOwnServer(settings, needs, signal));
  try {
    const own = clientOf({ ...settings, SOUNDCHECK_URL: server.url ?? undefined });
    return sessionOf(own, await own.status(), server);
  } catch (error) {
    await server.stop();
    throw error;
  }
}

/** On a free port, so that any number of commands can run at once. Its links name the usual address. */
async function startOwnServer(
  given: Settings,
  { worker = false }: Needs,
  signal: AbortSignal,
): Promise<RunningRoles> {
  const { startRoles } = await import("./servers/roles.js");
  const settings = { ...given, HOST: "127.0.0.1", PORT: 0, PUBLIC_URL: publicUrl(given) };
  return startRoles(settings, { api: true, worker, logLevel: "silent", report: note, signal });
}
