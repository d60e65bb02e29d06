import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { ModelFinder } from "../../../lib/providers/local-models/files/finder.js";
import { Hub } from "../../../lib/providers/local-models/files/hub.js";
import { prepareLocalModels } from "../../../worker/providers/local-models.js";
import { startHub } from "../../stand-ins/hub.js";
import { type Call, type Handler, hang, type StandIn } from "../../stand-ins/server.js";
import { tinyModel, writeModel } from "./tiny-model.js";

const FILES = tinyModel();
const WEIGHTS = FILES["model.safetensors"];
const ONLY_EMBEDDINGS = { voices: false, embeddings: true, crossEncoders: false, transcription: false };
const EVERYTHING = { voices: true, embeddings: true, crossEncoders: true, transcription: true };

let hub: StandIn;
let folder: string;

beforeEach(async () => {
  hub = await startHub(
    Object.fromEntries(Object.entries(FILES).map(([name, bytes]) => [`acme/tiny/${name}`, bytes])),
  );
  folder = await mkdtemp(join(tmpdir(), "soundcheck-models-"));
});
afterEach(async () => {
  await hub.close();
  await rm(folder, { recursive: true });
});

async function prepare(env = {}, wants = ONLY_EMBEDDINGS, espeakProgram: string | null = "espeak-ng") {
  const settings = parseSettings(env, {
    HF_ENDPOINT: hub.url,
    MODELS_DIR: folder,
    LOCAL_EMBEDDING_MODEL: "acme/tiny",
  });
  const models = await prepareLocalModels(settings, { wants, espeakProgram, report: () => {} });
  await models.close();
  return models;
}

const cachedWeights = () => join(folder, "acme/tiny/model.safetensors");
const cachedNames = () => readdir(join(folder, "acme/tiny"));
const forWeights = ({ path }: Call) => path === "/storage/acme/tiny/model.safetensors";
const cutShort: Handler = (_call, response) => {
  response.writeHead(200, { "content-length": WEIGHTS.length });
  response.write(WEIGHTS.subarray(0, 1_000), () => response.socket?.end());
};

describe("downloading", () => {
  test("happens once, and the next start touches no network", async () => {
    const first = await prepare();
    expect(await readFile(cachedWeights())).toEqual(WEIGHTS);
    hub.reset();
    const second = await prepare();
    expect(second.missing).toEqual({});
    expect(second.embedder?.id).toBe(first.embedder?.id);
    expect(hub.calls).toEqual([]);
  });

  test("resumes where it was cut", async () => {
    hub.failNext(cutShort, { when: forWeights });
    await prepare();
    expect(hub.calls.filter(forWeights).map(({ headers }) => headers.range)).toEqual([
      undefined,
      "bytes=1000-",
    ]);
    expect(await readFile(cachedWeights())).toEqual(WEIGHTS);
  });

  test("resumes from a server that ignores ranges", async () => {
    hub.failNext(cutShort, { when: forWeights });
    hub.failNext((_call, response) => response.end(WEIGHTS), { when: forWeights });
    await prepare();
    expect(await readFile(cachedWeights())).toEqual(WEIGHTS);
  });

  test.each<[string, Handler, string]>([
    ["is always cut", cutShort, "the download failed 3 times"],
    ["ends early", (_call, response) => response.end("short"), "5 bytes arrived"],
    ["has other bytes", (_call, response) => response.end(Buffer.alloc(WEIGHTS.length)), "wrong SHA-256"],
  ])("keeps nothing of a file that %s", async (_name, fault, reason) => {
    hub.failNext(fault, { when: forWeights, times: 3 });
    const { embedder, missing } = await prepare();
    expect(embedder).toBeNull();
    expect(missing.embeddings).toContain(reason);
    expect((await cachedNames()).filter((name) => name.startsWith("model"))).toEqual([]);
  });

  test("is safe when several start together", async () => {
    const all = await Promise.all([prepare(), prepare(), prepare()]);
    expect(all.map(({ missing }) => missing)).toEqual([{}, {}, {}]);
    expect((await prepare({ LOCAL_MODELS: "cached" })).missing).toEqual({});
    expect(await cachedNames()).toHaveLength(2 * Object.keys(FILES).length);
  });

  test("clears away what a killed download left", async () => {
    await writeModel(join(folder, "acme/tiny"), { "old.partial": WEIGHTS, "running.partial": WEIGHTS });
    await utimes(join(folder, "acme/tiny/old.partial"), 0, 0);
    await prepare();
    expect((await cachedNames()).filter((name) => name.endsWith(".partial"))).toEqual(["running.partial"]);
  });

  test("gives up on every model after one unanswered request", async () => {
    hub.failNext(hang);
    const { missing } = await prepare({}, EVERYTHING);
    expect(Object.keys(missing).sort()).toEqual(Object.keys(EVERYTHING).sort());
    expect(missing.crossEncoders).toMatch(/cannot be reached.*soundcheck models/);
    expect(hub.calls).toHaveLength(1);
  });
});

describe("a pinned model", () => {
  const [TESTED, CHANGED] = [Buffer.from("tested"), Buffer.from("edited")];
  const sha256 = createHash("sha256").update(TESTED).digest("hex");

  async function fetchFrom(files) {
    await hub.close();
    hub = await startHub(files);
    const finder = new ModelFinder({
      cacheFolder: folder,
      hub: new Hub(hub.url),
      pins: { "acme/tiny": { revision: "abc", files: { weights: sha256 } } },
      startProgress: () => ({ update() {}, end() {} }),
    });
    const { paths } = await finder.get("acme/tiny", { weights: ["newer", "weights"] });
    return readFile(paths.weights);
  }

  test("is fetched as it was tested, whatever its main branch has become", async () => {
    const files = {
      "acme/tiny@abc/weights": TESTED,
      "acme/tiny/weights": CHANGED,
      "acme/tiny/newer": CHANGED,
    };
    expect(await fetchFrom(files)).toEqual(TESTED);
  });

  test("is taken from a mirror's main branch only if the hash is the pinned one", async () => {
    await expect(fetchFrom({ "acme/tiny/weights": CHANGED })).rejects.toThrow("wrong SHA-256");
    expect(await fetchFrom({ "acme/tiny/weights": TESTED })).toEqual(TESTED);
  });
});

describe("a cached file", () => {
  test.each([
    ["shortened", WEIGHTS.subarray(1)],
    ["overwritten", Buffer.alloc(WEIGHTS.length)],
  ])("that was %s is not used, and is fetched again when that is allowed", async (_name, bytes) => {
    await prepare();
    await writeFile(cachedWeights(), bytes);
    const offline = await prepare({ LOCAL_MODELS: "cached" });
    expect(offline.embedder).toBeNull();
    expect(offline.missing.embeddings).toContain("model.safetensors is damaged");
    await prepare();
    expect(await readFile(cachedWeights())).toEqual(WEIGHTS);
  });

  test("that was only copied still serves", async () => {
    await prepare();
    await utimes(cachedWeights(), 0, 0);
    expect((await prepare({ LOCAL_MODELS: "cached" })).missing).toEqual({});
  });
});

describe("with no request to the hub", () => {
  afterEach(() => expect(hub.calls).toEqual([]));

  test.each([
    [{ LOCAL_MODELS: "cached" }, "it is not downloaded"],
    [{ LOCAL_MODELS: "off" }, "Unset LOCAL_MODELS"],
    [{ LOCAL_EMBEDDING_MODEL: "../no/such/folder" }, "neither a folder nor a name"],
  ])("%o says why the model is missing", async (env, reason) => {
    expect((await prepare(env)).missing.embeddings).toContain(reason);
  });

  test("a model that is set to none is not missed", async () => {
    expect(await prepare({ LOCAL_EMBEDDING_MODEL: "none" })).toMatchObject({ embedder: null, missing: {} });
  });

  test("a folder serves, and only new weights in it are a new vector space", async () => {
    const env = { LOCAL_EMBEDDING_MODEL: await writeModel(join(folder, "mine"), FILES) };
    const before = await prepare(env);
    expect(before.embedder?.id).toMatch(/^local:mine@/);
    await utimes(join(folder, "mine/model.safetensors"), 0, 0);
    expect((await prepare(env)).embedder?.id).toBe(before.embedder?.id);
    await writeFile(join(folder, "mine/model.safetensors"), Buffer.alloc(WEIGHTS.length));
    expect((await prepare(env)).embedder?.id).not.toBe(before.embedder?.id);
  });

  test("the voices ask for eSpeak NG", async () => {
    const { missing } = await prepare({}, { ...ONLY_EMBEDDINGS, embeddings: false, voices: true }, null);
    expect(missing.voices).toContain("espeak-ng");
  });
});
