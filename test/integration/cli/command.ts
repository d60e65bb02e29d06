import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished } from "vitest";
import { temporaryFolder } from "../local/homes.js";

export const COMMAND = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
export const PATIENTLY = { timeout: 60_000 };

type Env = Record<string, string | undefined>;

/** Someone with a folder and a data folder of their own, who runs the built command. */
export function userWith(settings: Env) {
  const folder = temporaryFolder();
  const home = join(folder, ".data");
  const env: Env = { PATH: process.env.PATH, HOME: process.env.HOME, SOUNDCHECK_HOME: home, ...settings };

  function launch(program: string, args: string[], more: Env = {}) {
    const child = spawn(program, args, { cwd: folder, env: { ...env, ...more } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const ended = new Promise<typeof output & { code: number | null }>((resolve) =>
      child.on("close", (code) => resolve({ ...output, code })),
    );
    onTestFinished(async () => {
      child.kill();
      await ended;
    });
    return { child, output, ended };
  }

  const start = (args: string[], more?: Env) => launch(process.execPath, [COMMAND, ...args], more);

  function run(args: string[], { input = "", env: more }: { input?: string | Buffer; env?: Env } = {}) {
    const { child, ended } = start(args, more);
    child.stdin.on("error", () => {}).end(input);
    return ended;
  }

  return {
    folder,
    home,
    env,
    start,
    run,

    async json(...args: string[]) {
      const { code, stdout, stderr } = await run([...args, "--json"]);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },

    write(name: string, content: string | Uint8Array, mode?: number) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { mode });
      return path;
    },

    /** In a real pseudo-terminal, 60 columns wide, which util-linux's `script` provides. */
    inTerminal(args: string[], more: Env = {}) {
      const words = [process.execPath, COMMAND, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
      const line = `stty cols 60 rows 40; exec ${words.join(" ")}`;
      const { child, output, ended } = launch("script", ["-qec", line, "/dev/null"], {
        TERM: "xterm-256color",
        SHELL: "/bin/sh",
        ...more,
      });
      let read = 0;
      const text = () => stripVTControlCharacters(output.stdout).replaceAll("\r", "");
      return {
        ended,
        text,
        type: (keys: string) => child.stdin.write(keys),
        /** Waits for text that comes after all that was waited for before. */
        async shows(wanted: string) {
          await expect.poll(() => text().slice(read), PATIENTLY).toContain(wanted);
          read = text().indexOf(wanted, read) + wanted.length;
        },
      };
    },
  };
}

/** The flags that name a client's conversation. */
export const flagsOf = ({ name }: { name: { user: string; topic: string } }) => [
  "-u",
  name.user,
  "-t",
  name.topic,
];

/** The `script` of other systems takes other arguments. */
export const hasTerminal = process.platform === "linux";
