import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Worker } from "@temporalio/worker";
import { describe, expect, it, onTestFinished } from "vitest";
import { openAiFaults } from "../../stand-ins/openai.js";
import { useScriptedStack } from "../../support/scripted-stack.js";
import { userWith } from "./command.js";

const world = useScriptedStack({ TRANSCRIPTION_PROVIDER: "none" });
const QUESTION = "Who designed Tidewatch?";

describe("soundcheck doctor", () => {
  const statesOf = (stdout: string) =>
    Object.fromEntries(JSON.parse(stdout).checks.map(({ name, state }) => [name, state]));

  it("tries each server and provider, and names the setting at fault", async () => {
    world.model.failNext(openAiFaults.wrongKey(), { times: 2 });
    const { code, stdout } = await userWith(world.stack.env).run(["doctor", "--json"]);

    expect(code).toBe(1);
    expect(statesOf(stdout)).toMatchObject({
      Soundcheck: "ok",
      Temporal: "ok",
      Answers: "failed",
      "Web search": "ok",
      Voices: "ok",
      Listening: "note",
    });
    expect(stdout).toContain("OPENAI_API_KEY");
    expect(world.search.calls).toHaveLength(1);
    expect(world.speech.calls).toHaveLength(2);
  });

  it("works with nothing running, and neither starts nor downloads anything", async () => {
    Object.assign(world.script, { ready: () => ({ ready: true }) });
    const ada = userWith({
      PORT: "0",
      SEARCH_PROVIDER: "none",
      TRANSCRIPTION_PROVIDER: "none",
      OPENAI_MODEL: "gpt-6-luna",
      ...world.model.env,
    });
    const models = join(ada.folder, "models");
    const { code, stdout } = await ada.run(["doctor"], {
      env: { MODELS_DIR: models, HF_ENDPOINT: world.search.url },
    });

    expect(code).toBe(0);
    expect(stdout).toMatch(/• Temporal +Not running.*✓ Answers.*soundcheck models/s);
    expect([ada.home, models].filter(existsSync)).toEqual([]);
    expect(world.search.calls).toEqual([]);
  });
});

describe("soundcheck replay", () => {
  it("replays a live conversation and its turns", async () => {
    await world.stack.client.conversation("Ada", "Tide tables").ask(QUESTION);
    const { runs } = await userWith(world.stack.env).json("replay", "Ada:Tide tables");

    expect(runs).toMatchObject([
      { workflowId: "ada:tide-tables", error: null },
      { workflowId: "ada:tide-tables/turn-1", error: null },
    ]);
  });

  it("fails on a history that other code wrote", async () => {
    const ada = userWith(world.stack.env);
    const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = world.stack.env;
    const workflowsPath = fileURLToPath(new URL("./other-workflows.ts", import.meta.url));
    const connection = await NativeConnection.connect({ address });
    onTestFinished(() => connection.close());
    const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("ERROR") });
    const worker = await Worker.create({ connection, namespace, taskQueue: "other", workflowBundle });
    await worker.runUntil(
      world.stack.temporal.workflow.execute("conversation", {
        workflowId: "ada:old",
        taskQueue: "other",
        args: [null],
      }),
    );

    const { code, stdout, stderr } = await ada.run(["replay", "ada:old"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/✗ ada:old.*Nondeterminism/is);
    expect(stderr).toContain("does not match 1 of 1 run");
  });
});

// Last, since the first token closes this file's API for good.
it("creates, lists and revokes a token, whose user becomes the default", async () => {
  const admin = userWith(world.stack.env);
  const { stdout } = await admin.run(["token", "create", "--user", "Grace"]);
  const grace = userWith({ SOUNDCHECK_URL: world.stack.url, SOUNDCHECK_TOKEN: stdout.trim() });

  expect(stdout).toMatch(/^sc_[\w-]+\n$/);
  expect(await admin.run(["topics"])).toMatchObject({
    code: 7,
    stderr: expect.stringContaining("SOUNDCHECK_TOKEN"),
  });
  expect((await grace.json("ask", QUESTION)).audio[0].url).toMatch(/\/users\/grace\//i);

  const { tokens } = await admin.json("token", "list");
  expect(tokens).toMatchObject([{ user: "Grace", revokedAt: null }]);
  await admin.run(["token", "revoke", tokens[0].id]);
  expect((await grace.run(["topics"])).code).toBe(7);
});
