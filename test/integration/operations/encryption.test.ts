import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { ensureTemporal } from "../../../lib/local/programs/temporal.js";
import { createToken } from "../../../lib/store/tokens.js";
import { EncryptionCodec, payloadToJson } from "../../../lib/temporal/encryption.js";
import { openAiFaults } from "../../stand-ins/openai.js";
import { named, useScriptedStack } from "../../support/scripted-stack.js";
import { userWith } from "../cli/command.js";

const [NEW, OLD] = [randomBytes(32), randomBytes(32)];
const KEYS = [NEW, OLD].map((key) => key.toString("base64"));
const UI = "http://127.0.0.1:8233";
const world = useScriptedStack({ TEMPORAL_PAYLOAD_KEY: KEYS.join(","), TEMPORAL_UI_URL: UI });
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 100 });
const PLAIN = { metadata: { encoding: Buffer.from("json/plain") }, data: Buffer.from('"Why?"') };

/** Temporal's own command, which has no key. */
async function temporal(...args: string[]) {
  const { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } = world.stack.env;
  const options = {
    env: { HOME: process.env.HOME, TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE },
    maxBuffer: 2 ** 26,
  };
  return (await promisify(execFile)(await ensureTemporal(() => {}), ["workflow", ...args], options)).stdout;
}

/** All that Temporal stores of a workflow, with its bytes as text. */
async function stored(workflowId: string) {
  const history = await world.stack.temporal.workflow.getHandle(workflowId).fetchHistory();
  const textsIn = (value): string[] =>
    value instanceof Uint8Array || typeof value === "string"
      ? [String(Buffer.from(value))]
      : Object.values(value ?? {}).flatMap(textsIn);
  return textsIn(history).join("\n");
}

it("leaves no question, answer, label or failure readable in Temporal", async () => {
  const talk = world.stack.client.conversation("ada", "private");
  expect((await talk.ask("Who designed Tidewatch?")).research.answer).toContain("Okafor");
  world.model.failNext(openAiFaults.wrongKey(), { when: named("plan") });
  expect((await talk.ask("Who pays for Tidewatch?")).error).toContain("OPENAI_API_KEY");
  const failed = world.stack.temporal.workflow.getHandle("ada:private/turn-2");
  await expect(failed.result()).rejects.toMatchObject({
    cause: { message: expect.stringContaining("OPENAI_API_KEY") },
  });
  expect(await talk.state()).toMatchObject({ answeredBy: "workflow", turnCount: 2 });

  for (const id of ["ada:private", "ada:private/turn-1", "ada:private/turn-2"]) {
    const text = await stored(id);
    expect(text).toContain("binary/encrypted");
    expect(text).not.toMatch(/tidewatch|okafor|OPENAI_API_KEY|what to search for/i);
  }
});

it("goes on from a plain history, takes plain signals, and replays under old and new keys", async () => {
  const talk = world.stack.client.conversation("ada", "older");
  const signal = async (input: string, count: number) => {
    const start = [
      "signal-with-start",
      "--type",
      "conversation",
      "--task-queue",
      "soundcheck",
      "-w",
      "ada:older",
    ];
    await temporal(...start, "--signal-name", "question", "--signal-input", input);
    const ended = async () => (await talk.turns().catch(() => null))?.turns.filter(({ endedAt }) => endedAt);
    await eventually(ended).toHaveLength(count);
  };
  for (const [index, key] of ["", KEYS[1], KEYS.join(",")].entries()) {
    await world.stack.restartWorker({ TEMPORAL_PAYLOAD_KEY: key });
    await signal('"What is Tidewatch?"', index + 1);
  }
  await temporal(
    "signal",
    "-w",
    "ada:older",
    "--name",
    "question",
    "--input",
    "x",
    "--input-meta",
    "encoding=binary/encrypted",
  );
  const transcript = () => world.stack.temporal.workflow.getHandle("ada:older").query("transcript");
  await eventually(transcript).toMatchObject({ exchanges: [{}, {}, {}], refused: [expect.anything()] });
  expect(await stored("ada:older/turn-1")).toContain("Okafor");
  expect(await stored("ada:older/turn-2")).not.toContain("Okafor");

  const { runs } = await userWith(world.stack.env).json("replay", "ada:older");
  expect(runs.map(({ error }) => error)).toEqual([null, null, null, null]);
  const lacking = await userWith({ ...world.stack.env, TEMPORAL_PAYLOAD_KEY: KEYS[0] }).run([
    "replay",
    "ada:older",
  ]);
  expect(lacking.code).toBe(1);
  expect(lacking.stdout + lacking.stderr).toContain("TEMPORAL_PAYLOAD_KEY");
});

it("never decrypts a damaged payload, nor encrypts alike twice, and refuses a key of the wrong size", async () => {
  const codec = new EncryptionCodec([NEW]);
  const [one, two] = await codec.encode([PLAIN, PLAIN]);
  expect(one.data).not.toEqual(two.data);
  two.data[40] ^= 1;
  expect(await codec.decode([one, two])).toEqual([PLAIN, two]);
  expect(() => parseSettings({ TEMPORAL_PAYLOAD_KEY: "c2hvcnQ=" })).toThrow("32 bytes in base64");
});

// Last, since the first token closes this file's API for good.
it("decrypts for an admin, in Temporal's command and Web UI, and for nobody else", async () => {
  const { url, database } = world.stack;
  const [admin, ada] = [await createToken(database, null), await createToken(database, "ada")];
  const codec = ["--codec-endpoint", `${url}/v1/codec`, "--codec-auth", `Bearer ${admin}`];
  expect(await temporal("query", "-w", "ada:private", "--name", "transcript", ...codec)).toContain("Okafor");

  const body = JSON.stringify({
    payloads: (await new EncryptionCodec([OLD]).encode([PLAIN])).map(payloadToJson),
  });
  const decode = (token: string) =>
    fetch(`${url}/codec/${token}/decode`, { method: "POST", headers: { origin: UI }, body });
  const reply = await decode(admin);
  expect(reply.headers.get("access-control-allow-origin")).toBe(UI);
  expect(await reply.json()).toEqual({ payloads: [payloadToJson(PLAIN)] });
  expect([(await decode(ada)).status, (await decode("guess")).status]).toEqual([403, 401]);
  const other = await fetch(`${url}/v1/users`, { headers: { origin: UI, authorization: `Bearer ${admin}` } });
  expect(other.headers.has("access-control-allow-origin")).toBe(false);
});
