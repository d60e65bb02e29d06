import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { Soundcheck } from "../../../client/index.js";
import { colleague, competent } from "../../stand-ins/colleague.js";
import { startOpenAi } from "../../stand-ins/openai.js";
import { startStandIn } from "../../stand-ins/server.js";
import { gate, TIDEWATCH } from "../../support/scripted-stack.js";
import { freshDatabase, freshNamespace } from "../../support/services.js";
import { AUDIBLE_DB, measureAudio } from "../../support/sound.js";
import { QUIET } from "../../support/stack.js";
import { PATIENTLY, userWith } from "./command.js";

const REPORT = fileURLToPath(new URL("../../../examples/harbour-bridge.md", import.meta.url));
const SLOW = { timeout: 240_000 };

/** The local servers and their crash guard all have their data folder among their arguments. */
function processesOf({ folder }: { folder: string }) {
  const lines = execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" }).split("\n");
  return lines.filter((line) => line.includes(folder.slice(-6)));
}

it(
  "answers with no key and no server, remembers after a stop, and leaves nothing running",
  SLOW,
  async () => {
    const ada = userWith({ ...QUIET, TTS_PROVIDER: undefined });
    const first = await ada.run([
      "ask",
      "--file",
      REPORT,
      "How long is the main span of the Larkmouth Harbour Bridge?",
    ]);
    expect(first, first.stderr).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/412 metres.*harbour-bridge\.md.*Score/s),
    });
    expect(processesOf(ada)).toEqual([]);

    const { child, output, ended } = ada.start([]);
    await expect.poll(() => output.stdout, { timeout: 120_000 }).toContain("Ctrl-C");
    expect(output.stdout).toMatch(/Temporal +127\.0\.0\.1:\d+\n +Temporal UI +http.*No language model/s);
    expect(processesOf(ada)).not.toEqual([]);
    const url = /Open (\S+)/.exec(output.stdout)?.[1];
    const second = await ada.run(["ask", "--json", "Who designed it?"], { env: { SOUNDCHECK_URL: url } });
    const turn = JSON.parse(second.stdout);
    expect(turn.queries.join()).toContain("Larkmouth");
    expect(turn.research.answer).toContain("Halden & Rowe");

    const whole = await measureAudio(readFileSync(/^Audio: (.+)$/m.exec(second.stderr)?.[1] ?? ""));
    const spokenMs = turn.audio.reduce((sum, clip) => sum + clip.durationMs, 0);
    expect(whole.playedMs / spokenMs).toBeCloseTo(1, 0.7);
    expect(whole.loudnessDb).toBeGreaterThan(AUDIBLE_DB);
    const pitchOf = async (speaker: string) => {
      const clip = await new Soundcheck({ url }).clipAudio(
        turn.audio.find((clip) => clip.speaker === speaker),
      );
      return (await measureAudio(new Uint8Array(await clip.arrayBuffer()))).pitchHz;
    };
    expect(Math.abs((await pitchOf("researcher")) - (await pitchOf("validator")))).toBeGreaterThan(30);

    child.kill("SIGINT");
    expect((await ended).code).toBe(0);
    expect(processesOf(ada)).toEqual([]);
  },
);

it("stops cleanly when the signal comes during the start", SLOW, async () => {
  const ada = userWith(QUIET);
  const { child, ended } = ada.start(["services"]);
  await expect.poll(() => existsSync(ada.home), PATIENTLY).toBe(true);
  child.kill("SIGTERM");

  expect(await ended).toMatchObject({ code: 0, stdout: "" });
  expect(processesOf(ada)).toEqual([]);
});

it("runs each role alone; a worker serves metrics, and finishes its step on SIGTERM", SLOW, async () => {
  const planning = gate();
  const script = { plan: (input) => planning.pass().then(() => competent.plan(input)) };
  const [database, temporal, model, spare] = await Promise.all([
    freshDatabase(),
    freshNamespace(),
    startOpenAi({ reply: colleague(script) }),
    startStandIn(() => {}),
  ]);
  onTestFinished(async () => void (await Promise.all([database.drop(), model.close()])));
  await spare.close();
  const servers = {
    DATABASE_URL: database.url,
    TEMPORAL_ADDRESS: temporal.address,
    TEMPORAL_NAMESPACE: temporal.namespace,
  };
  const admin = userWith({ ...QUIET, ...model.env, ...servers, LOG_LEVEL: "info", DRAIN_SECONDS: "60" });

  const services = admin.start(["services"]);
  const api = admin.start(["api"]);
  const worker = admin.start(["worker"], { WORKER_METRICS_PORT: new URL(spare.url).port });
  await expect
    .poll(() => services.output.stdout, PATIENTLY)
    .toBe(`TEMPORAL_ADDRESS=${temporal.address}\nDATABASE_URL=${database.url}\n`);
  await expect.poll(() => api.output.stderr, PATIENTLY).toContain("API ready");
  await expect.poll(async () => (await fetch(`${spare.url}/readyz`)).status, PATIENTLY).toBe(200);
  expect(await (await fetch(`${spare.url}/metrics`)).text()).toContain("# TYPE soundcheck_");

  const talk = new Soundcheck({ url: /"url":"([^"]+)"/.exec(api.output.stderr)?.[1] }).conversation(
    "ada",
    "tides",
  );
  await talk.addDocument("notes.txt", Buffer.from(TIDEWATCH.text));
  await talk.submit("Who designed Tidewatch?");
  await planning.reached();
  worker.child.kill("SIGTERM");
  await expect.poll(async () => (await fetch(`${spare.url}/readyz`)).status, PATIENTLY).toBe(503);
  expect((await fetch(`${spare.url}/healthz`)).status).toBe(200);
  planning.open();

  expect((await worker.ended).code).toBe(0);
  expect(model.calls[0]).toMatchObject({ aborted: false, finishedAt: expect.any(Number) });
  for (const { child } of [api, services]) child.kill("SIGTERM");
  expect(await Promise.all([api.ended, services.ended])).toMatchObject([{ code: 0 }, { code: 0 }]);
});
