// What each `npm run` command does. Every one of them works in a fresh clone.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.js";
import { installDependencies } from "./dependencies.js";
import { withCheckoutLock } from "./lock.js";
import { become, report, requireNode, root, run } from "./project.js";

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const commands = {
  async start(args) {
    await setUp(() => build([]));
    await become("dist/cli/main.js", args);
  },

  build: (parts) => setUp(() => build(parts)),

  /** npm calls this after an install in a checkout, and before it packs one that it fetched with git. */
  async prepare() {
    if (existsSync(join(root, "node_modules", "typescript"))) await withCheckoutLock(() => build([]));
  },

  async lint() {
    await setUp();
    const projects = ["tsconfig.json", "web/tsconfig.json", "scripts/tsconfig.json"];
    const codes = [await run("biome", ["check", "--error-on-warnings"])];
    for (const project of projects.filter((file) => existsSync(join(root, file)))) {
      codes.push(await run("tsc", ["--noEmit", "--project", project]));
    }
    process.exitCode = Math.max(...codes);
  },

  async test(args) {
    await setUp(() => build([]));
    await run("tsx", ["test/support/install.ts"]);
    process.exitCode = await run("vitest", ["run", ...args], { stdio: "inherit" });
  },

  async bench([name, ...args]) {
    await setUp(() => build([]));
    const program = ["--import", import.meta.resolve("tsx"), join(root, `bench/${name}/main.ts`), ...args];
    process.exitCode = await run(process.execPath, program, { cwd: process.env.INIT_CWD, stdio: "inherit" });
  },
};

/** @param {() => Promise<void>} [andThen] */
async function setUp(andThen) {
  try {
    requireNode(process.versions.node);
    await withCheckoutLock(async () => {
      await installDependencies();
      await andThen?.();
    });
  } catch (error) {
    report(/** @type {Error} */ (error).message);
    process.exit(1);
  }
}

const [command = "", ...args] = process.argv.slice(2);
await commands[command]?.(args);
