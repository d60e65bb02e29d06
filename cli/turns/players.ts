import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Programs that play an MP3 and exit, with the arguments that keep them quiet and off the keyboard. */
export const PLAYERS: Readonly<Record<string, string[]>> = {
  afplay: [],
  mpv: ["--no-terminal", "--no-video", "--no-config"],
  mpg123: ["-q"],
  ffplay: ["-nodisp", "-autoexit", "-loglevel", "error"],
  play: ["-q", "-V1"],
  "pw-play": [],
  paplay: [],
};

/** Null where nobody listens: in a pipe, with `--json` or with `--no-play`. */
export function playerFor({ play, json }: { play: boolean; json?: boolean }): Player | null {
  return play && !json && process.stdout.isTTY ? new Player() : null;
}

/** The system's player: the first that is installed and works. */
export class Player {
  readonly #candidates = Object.entries(PLAYERS);

  get available(): boolean {
    return this.#candidates.length > 0;
  }

  /** Resolves when the sound has ended or was stopped, or when no player is left to try. */
  async play(path: string, signal: AbortSignal): Promise<void> {
    for (const [program, options] of [...this.#candidates]) {
      if ((await plays(program, [...options, path], signal)) || signal.aborted) return;
      this.#candidates.shift();
    }
  }
}

async function plays(program: string, args: string[], signal: AbortSignal): Promise<boolean> {
  const running = promisify(execFile)(program, args, { signal });
  // An abort rejects at once, and the next clip must wait until this one is silent.
  const silent = new Promise((resolve) => running.child.on("close", resolve));
  try {
    const { stderr } = await running;
    // ffplay exits with 0 even where there is no sound device.
    return !/Failed to open file/.test(stderr);
  } catch {
    return false;
  } finally {
    await silent;
  }
}
