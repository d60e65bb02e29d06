import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../src/local/system/ports.js";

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

describe.each([
  ["a tarball", tarball],
  // This installs the last commit, not the working tree.
  ["a git URL", async () => `git+${pathToFileURL(CHECKOUT)}`],
])("installed from %s", { timeout: 120_000 }, (_, source) => {
  let folder: string;
  let options: { cwd: string; env: NodeJS.ProcessEnv };
  const soundcheck = () => join(options.cwd, "node_modules/.bin/soundcheck");

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "soundcheck-package-"));
    const settings = { SEARCH_PROVIDER: "none", LOCAL_MODELS: "off" };
    options = {
      cwd: join(folder, "project"),
      env: { ...userEnv, ...settings, SOUNDCHECK_HOME: join(folder, "home"), PORT: `${await freePort()}` },
    };
    mkdirSync(options.cwd);
    writeFileSync(join(options.cwd, "package.json"), "{}");
    await run("npm", ["install", "--prefer-offline", "--no-audit", await source(folder)], options);
    cpSync(join(options.cwd, "node_modules/soundcheck-agents/examples"), join(options.cwd, "examples"), {
      recursive: true,
    });
  }, INSTALL_MS);

  afterAll(() => rmSync(folder, { recursive: true, force: true }), INSTALL_MS);

  test("answers a question about a document, in two voices", async () => {
    const question = ["--file", "examples/harbour-bridge.md", "Who designed the bridge?"];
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
    const hooks = `import { writeSync } from "node:fs";
      export const load = (url, context, next) => (writeSync(1, url + "\\n"), next(url, context));`;
    const program = `
      import { register } from "node:module";
      register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
      const { Soundcheck } = await import("soundcheck-agents");
      if (typeof Soundcheck !== "function") process.exit(1);`;
    const { stdout } = await run(process.execPath, ["--input-type=module", "-e", program], options);
    const loaded = stdout.trim().split("\n");
    const allowed = /node_modules\/(soundcheck-agents\/dist\/(client|domain)|zod|eventsource-parser)\//;

    expect(loaded).toContainEqual(expect.stringContaining("dist/client/index.js"));
    expect(loaded.filter((url) => !allowed.test(url))).toEqual([]);
  });
});
