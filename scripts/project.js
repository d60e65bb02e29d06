// The scripts run before anything is installed, so they are plain JavaScript on Node's own modules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Standard output belongs to the command that the user asked for, so progress goes to standard error.
 * @param {string} message
 */
export function report(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * The build and some packages `require` ES modules, which Node 21 and early 22 cannot.
 * @param {string} version
 */
export function requireNode(version) {
  /** @type {string[]} */
  const ranges = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).engines.node.split(" || ");
  const fits = ranges.some((range) => {
    const oldest = range.replace(/^\D+/, "");
    const isSameMajor = Number.parseInt(version, 10) === Number.parseInt(oldest, 10);
    return (
      version.localeCompare(oldest, "en", { numeric: true }) >= 0 && (isSameMajor || range.startsWith(">="))
    );
  });
  if (!fits) throw new Error(`Soundcheck needs Node.js ${ranges.join(" or ")}, and this is ${version}.`);
}

/**
 * Runs a program in the project's folder, passes signals on to it, and gives its exit code.
 * @param {string} program A path, or a program of an installed package or on `PATH`.
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(program, args, options) {
  const env = { ...process.env, PATH: `${join(root, "node_modules", ".bin")}:${process.env.PATH}` };
  const child = spawn(program, args, { cwd: root, env, stdio: ["ignore", 2, 2], ...options });
  /** @type {NodeJS.Signals | undefined} */
  let received;
  /** @param {NodeJS.Signals} signal */
  const pass = (signal) => {
    received = signal;
    child.kill(signal);
  };
  process.on("SIGINT", pass).on("SIGTERM", pass);
  const [code] = await once(child, "exit");
  process.off("SIGINT", pass).off("SIGTERM", pass);
  if (received) process.kill(process.pid, received);
  return code ?? 1;
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export async function mustRun(program, args) {
  if ((await run(program, args)) !== 0) throw new Error(`\`${[program, ...args].join(" ")}\` failed.`);
}

/**
 * Runs a module as if Node had been started on it, in the folder where npm was called. In this very
 * process, signals, the terminal and the exit code need no passing on.
 * @param {string} file
 * @param {string[]} args
 */
export async function become(file, args) {
  process.chdir(process.env.INIT_CWD ?? ".");
  process.argv = [process.execPath, join(root, file), ...args];
  await import(new URL(`../${file}`, import.meta.url).href);
}
