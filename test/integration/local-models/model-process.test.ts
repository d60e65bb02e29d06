import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { identify, isRunning } from "../../../lib/local/system/processes.js";
import { localEntailer } from "../../../lib/providers/cross-encoders/local.js";
import { ModelProcess } from "../../../lib/providers/local-models/model-process.js";
import { piperSpeech } from "../../../lib/providers/speech/piper.js";
import { sine } from "../../support/sound.js";
import { tinyModel, writeModel } from "./tiny-model.js";

const { signal } = new AbortController();
const folder = await writeModel(await mkdtemp(join(tmpdir(), "soundcheck-models-")), {
  ...tinyModel(),
  "junk.safetensors": Buffer.from("not a model at all"),
});
afterAll(() => rm(folder, { recursive: true }));

const paths = {
  config: join(folder, "config.json"),
  weights: join(folder, "model.safetensors"),
  tokenizer: join(folder, "tokenizer.json"),
  tokenizerConfig: join(folder, "tokenizer_config.json"),
};

const children: ChildProcess[] = [];
subscribe("child_process", (message) => children.push((message as { process: ChildProcess }).process));

function start(task, changes = {}) {
  const model = new ModelProcess("tiny", task, { ...paths, ...changes });
  onTestFinished(() => model.close());
  return model;
}

test("texts of any length become unit vectors", async () => {
  const vectors = await start("embed").runEach(["bridge", "river", "", "river ".repeat(100_000)], signal);
  for (const vector of vectors) expect(Math.hypot(...vector)).toBeCloseTo(1);
  expect(vectors[0]).not.toEqual(vectors[1]);
});

test("a question overtakes a long job, which can then be aborted", async () => {
  const model = start("embed");
  const abort = new AbortController();
  const job = model.runEach(Array(1_000_000).fill("river"), abort.signal);
  const vector = await model.run("bridge", signal);
  abort.abort(new Error("cancelled"));
  await expect(job).rejects.toThrow("cancelled");
  expect(await model.run("bridge", signal)).toEqual(vector);
});

test("a crash costs one call, which is worth retrying", async () => {
  const model = start("embed");
  const vector = await model.run("bridge", signal);
  const job = model.runEach(Array(1_000_000).fill("river"), signal);
  children.at(-1)?.kill("SIGKILL");
  await expect(job).rejects.toMatchObject({ retryable: true, message: expect.stringContaining("SIGKILL") });
  expect(await model.run("bridge", signal)).toEqual(vector);
});

test("a model that cannot be loaded says why, and is not tried again", async () => {
  const model = start("embed", { weights: join(folder, "junk.safetensors") });
  const refusal = { retryable: false, message: expect.stringContaining("not a safetensors file") };
  await expect(model.run("bridge", signal)).rejects.toMatchObject(refusal);
  const started = children.length;
  await expect(model.run("bridge", signal)).rejects.toMatchObject(refusal);
  expect(children).toHaveLength(started);
});

test("an entailer that cannot be loaded leaves the work to the rules", async () => {
  const model = start("entail");
  const entailer = localEntailer(model);
  expect([entailer.supports("en-GB"), entailer.supports("de")]).toEqual([true, false]);
  await expect(model.warmUp()).rejects.toThrow("not an entailment model");
  expect(entailer.supports("en")).toBe(false);
});

test("the runtime keeps no device id or queue of telemetry", async () => {
  const home = await writeModel(join(folder, "home"), {});
  vi.stubEnv("HOME", home).stubEnv("XDG_CACHE_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  await start("embed").run("bridge", signal);
  expect(await readdir(home)).toEqual([]);
});

test("a model for another task is refused", async () => {
  await expect(start("rank").run({ question: "bridge", text: "river" }, signal)).rejects.toThrow(
    "another task",
  );
});

test.each([
  ["ends by itself", "", [0, null]],
  ["is killed", "process.kill(process.pid, 'SIGKILL');", [null, "SIGKILL"]],
])("the process goes when its parent %s", async (_name, lastLine, ending) => {
  const module = new URL("../../../dist/lib/providers/local-models/model-process.js", import.meta.url);
  const script = `
    import { ModelProcess } from ${JSON.stringify(module)};
    import { subscribe } from "node:diagnostics_channel";
    let child;
    subscribe("child_process", (message) => { child = message.process; });
    await new ModelProcess("tiny", "embed", ${JSON.stringify(paths)}).run("river", new AbortController().signal);
    console.log(child.pid);
    ${lastLine}`;
  const parent = spawn(process.execPath, ["--input-type=module", "--eval", script]);
  const [[pid], ended] = await Promise.all([once(parent.stdout, "data"), once(parent, "close")]);
  expect(ended).toEqual(ending);
  await vi.waitFor(() => expect(isRunning(identify(Number(pid)))).toBe(false), 20_000);
});

test("the simpler voice speaks other languages, for a speaker without a voice, and after a failure", async () => {
  const sound = sine(200, 0.1);
  const fallback = { info: { name: "local", detail: "A tone." }, speak: async () => ({ sound }) };
  const broken = { model: start("speak"), language: "en", espeakProgram: "espeak-ng" };
  const speech = piperSpeech({ researcher: broken }, fallback);
  const request = { text: "Hello.", speaker: "researcher", language: "en-GB", signal } as const;
  expect(await speech.speak({ ...request, language: "de" })).toEqual({ sound });
  expect(await speech.speak({ ...request, speaker: "validator" })).toEqual({ sound });
  expect(await speech.speak(request)).toEqual({
    sound,
    warning: expect.stringContaining("cannot be loaded"),
  });
  await expect(speech.speak({ ...request, signal: AbortSignal.abort() })).rejects.toThrow("aborted");
});
