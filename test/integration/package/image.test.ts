import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { Soundcheck } from "../../../client/index.js";
import { freePort } from "../../../lib/local/system/ports.js";
import { hang, startStandIn } from "../../stand-ins/server.js";
import { freshDatabase, freshNamespace } from "../../support/services.js";
import { temporaryFolder } from "../local/homes.js";

const run = promisify(execFile);
const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
const BARE = { PATH: process.env.PATH, HOME: process.env.HOME };
const read = (file: string) => readFileSync(join(CHECKOUT, file), "utf8");
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 120_000, interval: 250 });

/** Hard links where it can, since the packages take a gigabyte. */
async function copy(from: string, to: string) {
  const linked = from.endsWith("node_modules") && (await run("cp", ["-al", from, to]).catch(() => null));
  if (!linked) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
}

/** The Dockerfile's steps, with a folder for each stage. Returns the last one, and what it sets by ENV. */
async function buildImage(folder: string) {
  const admitted = read(".dockerignore").match(/(?<=^!).+/gm);
  const context = readdirSync(CHECKOUT).filter((name) => admitted.includes(name));
  const env = {};
  let stage = "";
  for (const line of read("Dockerfile").replaceAll("\\\n", "").split("\n")) {
    const [instruction, ...words] = line.split(/\s+/);
    if (instruction === "FROM") {
      stage = join(folder, words[2] ?? "image");
      mkdirSync(stage);
    } else if (instruction === "ENV")
      Object.assign(env, Object.fromEntries(words.map((word) => word.split("="))));
    else if (instruction === "COPY") {
      const [from, target] = [/--from=(\w+)/.exec(line)?.[1], words.at(-1)];
      const sources = words
        .slice(from ? 1 : 0, -1)
        .flatMap((name) => (name === "." ? context : name.replace("/app/", "")));
      for (const source of sources) {
        if (!from) expect(context).toContain(source);
        await copy(
          join(from ? join(folder, from) : CHECKOUT, source),
          join(stage, target.startsWith(".") ? source : target),
        );
      }
    } else if (line.startsWith("RUN npm ci")) {
      await copy(join(CHECKOUT, "node_modules"), join(stage, "node_modules"));
      // npm rewrites this one in place, which would reach the checkout through a link.
      rmSync(join(stage, "node_modules/.package-lock.json"));
      cpSync(
        join(CHECKOUT, "node_modules/.package-lock.json"),
        join(stage, "node_modules/.package-lock.json"),
      );
    } else if (line.startsWith("RUN npm")) {
      await run("sh", ["-c", words.join(" ")], { cwd: stage, env: { ...BARE, npm_config_offline: "true" } });
    }
  }
  return { app: stage, env };
}

it("builds the image's files, and runs them as the Compose file does", { timeout: 480_000 }, async () => {
  const folder = temporaryFolder();
  const [image, database, temporal, hub] = await Promise.all([
    buildImage(folder),
    freshDatabase(),
    freshNamespace(),
    startStandIn(hang),
  ]);
  onTestFinished(database.drop);
  onTestFinished(hub.close);
  const { services } = parse(read("docker-compose.yml"), { merge: true });
  const ports = { 8787: await freePort(), 9464: await freePort() };
  const here = (text: unknown) => String(text).replace(/8787|9464/, (port) => ports[port]);
  const optionsOf = (name: string, more = {}) => ({
    cwd: image.app,
    env: {
      ...BARE,
      ...image.env,
      ...Object.fromEntries(
        Object.entries(services[name].environment).map(([key, value]) => [key, here(value)]),
      ),
      HOST: "127.0.0.1",
      DATABASE_URL: database.url,
      TEMPORAL_ADDRESS: temporal.address,
      TEMPORAL_NAMESPACE: temporal.namespace,
      MODELS_DIR: join(folder, "models"),
      HF_ENDPOINT: hub.url,
      SEARCH_PROVIDER: "none",
      ...more,
    },
  });
  const entrypoint = join(image.app, /ln -s \/app\/(\S+)/.exec(read("Dockerfile"))[1]);
  function up(name: string, more = {}) {
    const child = spawn(entrypoint, [services[name].command], { ...optionsOf(name, more), stdio: "ignore" });
    const ended = once(child, "exit");
    const stop = async () => void (child.kill() && (await ended));
    onTestFinished(stop);
    return stop;
  }
  const isHealthy = (name: string) => {
    const [, program, ...args] = services[name].healthcheck.test.map(here);
    return run(program, args).then(Boolean, () => false);
  };

  const token = (await run(entrypoint, ["token", "create", "--admin"], optionsOf("api"))).stdout.trim();
  up("api");
  const stopDownloading = up("worker");
  await eventually(() => hub.calls.length).toBeGreaterThan(0);
  expect(await isHealthy("worker")).toBe(true);
  expect((await fetch(here("http://127.0.0.1:9464/readyz"))).status).toBe(503);
  await stopDownloading();

  up("worker", { LOCAL_MODELS: "off", DRAIN_SECONDS: "0" });
  await eventually(() => isHealthy("api")).toBe(true);
  const url = here("http://127.0.0.1:8787");
  const talk = new Soundcheck({ url, token }).conversation("ada", "bridges");
  await talk.addDocument("bridge.md", readFileSync(join(image.app, "examples/harbour-bridge.md")));
  expect(await talk.ask("Who designed the bridge?")).toMatchObject({
    research: { answer: expect.stringContaining("Halden") },
    missingClips: 0,
  });
  for (const path of ["/", "/docs/swagger-ui-bundle.js"]) expect((await fetch(url + path)).status).toBe(200);
});
