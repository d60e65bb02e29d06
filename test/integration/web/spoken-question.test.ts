import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { joinSamples } from "../../../lib/audio/pcm.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { parseSettings } from "../../../lib/config/settings.js";
import { missingEspeak } from "../../../lib/providers/speech/espeak.js";
import { prepareLocalModels } from "../../../worker/providers/local-models.js";
import { startStack } from "../../support/stack.js";
import { answered, button, lastTurn, useBrowser } from "./visit.js";

const { MODELS_DIR, XDG_CACHE_HOME } = process.env;
const cached = { LOCAL_MODELS: "cached", MODELS_DIR, XDG_CACHE_HOME };
const folder = mkdtempSync(join(tmpdir(), "soundcheck-question-"));
const microphone = join(folder, "question.wav");

const others = { EMBEDDING_PROVIDER: "none", LOCAL_RERANKER_MODEL: "none", LOCAL_ENTAILMENT_MODEL: "none" };
const stack = await startStack({ ...cached, ...others });
const visit = useBrowser(
  () => stack.url,
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-audio-capture=${microphone}%noloop`,
);
afterAll(async () => {
  await stack.stop();
  rmSync(folder, { recursive: true });
});

it("takes real speech from the microphone, through Whisper, to the right answer", async ({ skip }) => {
  const wants = { voices: true, embeddings: false, crossEncoders: false, transcription: false };
  const models = await prepareLocalModels(parseSettings(cached), {
    wants,
    espeakProgram: "espeak-ng",
    report: () => {},
  });
  const { transcription } = (await stack.client.status()).providers;
  skip(
    "voices" in models.missing || transcription.name === "none",
    models.missing.voices ?? transcription.hint,
  );
  const request = { text: "When did the bridge open?", speaker: "researcher", language: "en" } as const;
  const { sound } = await models
    .withVoices(missingEspeak)
    .speak({ ...request, signal: new AbortController().signal });
  await models.close();
  // Recording begins a moment after the microphone opens.
  const samples = joinSamples([new Int16Array(sound.sampleRate), sound.samples]);
  writeFileSync(microphone, writeWav({ ...sound, samples }));

  const talk = stack.client.conversation("ada", "bridges");
  await talk.addDocument(
    "bridge.md",
    readFileSync(new URL("../../../examples/harbour-bridge.md", import.meta.url)),
  );
  const { page } = await visit(talk, { permissions: ["microphone"] });
  await button(page, "Ask by voice").click();
  await page
    .getByRole("timer")
    .getByText(/0:0[4-9]/)
    .waitFor();
  await button(page, "Send the recording").click();

  await answered(page, 1);
  await page.getByRole("heading", { name: /when did the bridge open/i }).waitFor();
  expect(await lastTurn(page).locator(".answer").innerText()).toContain("9 October 2021");
}, 120_000);
