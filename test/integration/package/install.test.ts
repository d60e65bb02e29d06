import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../lib/local/system/ports.js";

const run = promisify(execFile);
const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
const INSTALL_MS = 600_000;

// What `npm test` tells its children would make these installs differ from a user's.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_ENV)/.test(name)),
);

async function tarball(folder: string) {
  const { stdout } = await run("npm", ["pack", "--pack-destination", folder], {
    cwd: CHECKOUT,
    env: userEnv,
  });
  return join(folder, stdout.trim());
}

/** A repository of its own, so that it holds the working tree and not the last commit. */
async function gitUrl(folder: string) {
  const repository = join(folder, "repository.git");
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.org",
    "-c",
    "commit.gpgSign=false",
  ];
  const git = (...args: string[]) =>
    run("git", [...identity, `--git-dir=${repository}`, `--work-tree=${CHECKOUT}`, ...args], {
      cwd: CHECKOUT,
    });
  await run("git", ["init", "--bare", repository]);
  await git("add", "--all");
  await git("commit", "--no-verify", "--message", "The working tree");
  return `git+${pathToFileURL(repository)}`;
}

async function modulesLoaded(args: string[], options: object) {
  const asModule = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hooks = asModule(`import { writeSync } from "node:fs";
    export const load = (url, context, next) => (writeSync(2, url + "\\n"), next(url, context));`);
  const register = asModule(`import { register } from "node:module"; register(${JSON.stringify(hooks)});`);
  const { stderr } = await run(process.execPath, ["--import", register, ...args], options);
  return `${stderr}`.split("\n").filter((line) => line.startsWith("file:") && !line.includes("[eval"));
}

const base = mkdtempSync(join(tmpdir(), "soundcheck-package-"));
// The first install fills the empty project. The second replaces the package and keeps its dependencies.
const project = join(base, "project");
afterAll(() => rmSync(base, { recursive: true, force: true }), INSTALL_MS);

describe.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s", { timeout: 120_000 }, (_, source) => {
  let folder: string;
  let options: { cwd: string; env: NodeJS.ProcessEnv };
  const soundcheck = () => join(options.cwd, "node_modules/.bin/soundcheck");

  beforeAll(async () => {
    folder = mkdtempSync(join(base, "install-"));
    const settings = { SEARCH_PROVIDER: "none", LOCAL_MODELS: "off" };
    options = {
      cwd: project,
      env: { ...userEnv, ...settings, SOUNDCHECK_HOME: join(folder, "home"), PORT: `${await freePort()}` },
    };
    mkdirSync(project, { recursive: true });
    for (const earlier of [
      "node_modules/soundcheck-agents",
      "node_modules/.bin/soundcheck",
      "package-lock.json",
    ])
      rmSync(join(project, earlier), { recursive: true, force: true });
    writeFileSync(join(options.cwd, "package.json"), "{}");
    await run("npm", ["install", "--prefer-offline", "--no-audit", await source(folder)], options);
    cpSync(join(options.cwd, "node_modules/soundcheck-agents/examples"), join(options.cwd, "examples"), {
      recursive: true,
    });
  }, INSTALL_MS);

  test("runs the README's first example, in two voices", async () => {
    const question = [
      "--file",
      "examples/harbour-bridge.md",
      "--scope",
      "documents",
      "Who designed the bridge?",
    ];
    const { stdout } = await run(soundcheck(), ["ask", "--json", ...question], options);
    const turn = JSON.parse(stdout);

    expect(turn.status).toBe("done");
    expect(turn.research.answer).toContain("Halden");
    expect(new Set(turn.audio.map((clip) => clip.speaker))).toEqual(new Set(["researcher", "validator"]));
    expect(existsSync(join(folder, "home/run/postgres/server.json"))).toBe(false);
  });

  test("serves the web page", async () => {
    const stack = spawn(soundcheck(), { ...options, stdio: "ignore" });
    const ended = once(stack, "exit");
    onTestFinished(async () => {
      stack.kill();
      await ended;
    });
    const url = `http://127.0.0.1:${options.env.PORT}/`;

    const page = await vi.waitFor(async () => (await fetch(url)).text(), { timeout: 90_000, interval: 250 });
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));

    expect(script.status).toBe(200);
    expect(script.headers.get("content-type")).toContain("javascript");
  });

  test("gives the client without loading the server", async () => {
    const program = `
      const { Soundcheck } = await import("soundcheck-agents");
      if (typeof Soundcheck !== "function") process.exit(1);`;
    const loaded = await modulesLoaded(["--input-type=module", "-e", program], options);
    const allowed =
      /node_modules\/(soundcheck-agents\/dist\/(client|lib\/contract)|zod|eventsource-parser)\//;

    expect(loaded).toContainEqual(expect.stringContaining("dist/client/index.js"));
    expect(loaded.filter((url) => !allowed.test(url))).toEqual([]);
  });

  test("starts the command without loading the server", async () => {
    const loaded = await modulesLoaded([soundcheck(), "--help"], options);

    expect(loaded).toContainEqual(expect.stringContaining("dist/cli/program.js"));
    expect(loaded.filter((url) => /node_modules\/(@temporalio|pg|express)\//.test(url))).toEqual([]);
  });
});
