import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { decodeRecording } from "../../../lib/audio/recording.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { sendJson } from "../../stand-ins/server.js";
import { readUpload } from "../../stand-ins/sound.js";
import { accessibilityViolations } from "../../support/browser.js";
import { useScriptedStack } from "../../support/scripted-stack.js";
import { pitchHz, sine } from "../../support/sound.js";
import { answered, button, eventually, lastTurn, QUESTION, useBrowser } from "./visit.js";

const HERTZ = 180;
const folder = mkdtempSync(join(tmpdir(), "soundcheck-microphone-"));
const microphone = join(folder, "input.wav");
afterAll(() => rmSync(folder, { recursive: true }));

const world = useScriptedStack({ TRANSCRIPTION_PROVIDER: "openai" });
const visit = useBrowser(
  () => world.stack.url,
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-audio-capture=${microphone}`,
);
const visitBlocked = useBrowser(
  () => world.stack.url,
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream=deny",
);

/** Chromium reads the file whenever the microphone is opened. */
function feedMicrophone(amplitude: number) {
  const hum = sine(HERTZ, 1, 48_000, amplitude);
  // In syllables, because a steady tone is noise to a microphone's filters.
  const samples = hum.samples.map(
    (sample, at) => sample * Math.sin((4 * Math.PI * at) / hum.sampleRate) ** 2,
  );
  writeFileSync(microphone, writeWav({ ...hum, samples }));
}

it("answers a spoken question, and pauses playback to record it", async () => {
  feedMicrophone(12_000);
  const recordings: Uint8Array[] = [];
  world.model.failNext(
    async (call, response) => {
      const { file } = await readUpload(call);
      recordings.push(new Uint8Array((await file?.arrayBuffer()) ?? []));
      sendJson(response, 200, { text: "What is the write latency of Tidewatch?" });
    },
    { when: ({ path }) => path.endsWith("/transcriptions") },
  );
  const talk = world.talk();
  await talk.ask(QUESTION);
  const { page, sounds, faults } = await visit(talk, {
    permissions: ["microphone"],
    storageState: undefined,
  });
  await button(page, /^Listen/).click();
  await eventually(() => sounds.at(-1)?.type).toBe("playing");

  await button(page, "Ask by voice").click();
  await button(page, "Play").waitFor();
  await page
    .getByRole("timer")
    .getByText(/0:0[2-9]/)
    .waitFor();
  expect(sounds.at(-1)?.type).not.toBe("playing");
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, "Send the recording").click();

  await answered(page, 2);
  await page.getByRole("heading", { name: "What is the write latency of Tidewatch?" }).waitFor();
  expect(await lastTurn(page).locator(".answer").innerText()).toContain("12 ms");
  expect(pitchHz(await decodeRecording(recordings[0]))).toBeCloseTo(HERTZ, -1);
  expect(faults).toEqual([]);
});

it("shows why silence is refused", async () => {
  feedMicrophone(0);
  const { page } = await visit(world.talk(), { permissions: ["microphone"] });
  await button(page, "Ask by voice").click();
  await page
    .getByRole("timer")
    .getByText(/0:0[1-9]/)
    .waitFor();
  await button(page, "Send the recording").click();
  expect(await page.getByRole("alert").innerText()).toContain("The recording is silent");
});

it("says how to allow a blocked microphone", async () => {
  const { page } = await visitBlocked(world.talk());
  await button(page, "Ask by voice").click();
  expect(await page.getByRole("alert").innerText()).toContain("The microphone is blocked");
});
