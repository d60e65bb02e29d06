import { z } from "zod";
import type { Providers } from "../../activities/dependencies.js";
import { writeWav } from "../../lib/audio/wav.js";
import type { Settings } from "../../lib/config/settings.js";
import type { ProviderInfo, ProvidersInfo } from "../../lib/contract/status.js";
import { speakerSchema } from "../../lib/contract/turn.js";
import { cachedBinFolders } from "../../lib/local/programs/cache.js";
import { findProgram } from "../../lib/local/programs/find.js";
import { createProviders } from "../../worker/providers/index.js";
import { ABILITIES } from "../views/providers.js";
import { attempt, type Finding, type Outcome } from "./finding.js";

/** One tiny call, or nothing if the ability is off. */
type Trial = (providers: Providers, signal: AbortSignal) => Promise<unknown> | undefined;

/** A local model server may have to load its model first. */
const PATIENCE_SECONDS = 90;

const TRIALS: Record<keyof ProvidersInfo, Trial> = {
  model: (providers, signal) => generate(providers, "researcher", signal),
  search: ({ search }, signal) => search?.search({ query: "sound", language: "en", signal }),
  async speech({ speech }, signal) {
    for (const speaker of speakerSchema.options)
      await speech?.speak({ text: "Testing.", speaker, language: "en", signal });
  },
  embeddings: ({ embedder }, signal) => embedder?.embed(["sound"], "query", signal),
  checker: (providers, signal) =>
    providers.model
      ? generate(providers, "validator", signal)
      : providers.crossEncoders.entailer?.entail([{ premise: "It works.", claim: "It works." }], signal),
  transcription: ({ transcriber }, signal) => transcriber?.transcribe({ bytes: tone(), signal }),
};

/** Builds the providers as a worker would, but from what is already on this machine. */
export async function checkProviders(settings: Settings, vectorProblem: string | null): Promise<Finding[]> {
  const { providers, info, close } = await createProviders(
    { ...settings, LOCAL_MODELS: settings.LOCAL_MODELS === "off" ? "off" : "cached" },
    { espeakProgram: findProgram("espeak-ng", cachedBinFolders()) ?? null, vectorProblem, report() {} },
  );
  const abilities = Object.keys(TRIALS) as (keyof ProvidersInfo)[];
  const findings = abilities.map((ability) =>
    attempt(ABILITIES[ability], () => run(TRIALS[ability], providers, info[ability])),
  );
  return Promise.all(findings).finally(close);
}

async function run(
  trial: Trial,
  providers: Providers,
  { name, detail, hint }: ProviderInfo,
): Promise<Outcome> {
  const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    await trial(providers, signal);
  } catch (error) {
    throw signal.aborted
      ? new Error(`${detail} It did not answer in ${PATIENCE_SECONDS} s: check its address.`)
      : error;
  }
  return { state: name === "none" || hint ? "note" : "ok", detail: hint ? `${detail} ${hint}` : detail };
}

function generate(
  { model }: Providers,
  role: "researcher" | "validator",
  signal: AbortSignal,
): Promise<unknown> | undefined {
  return model?.generate({
    name: "ready",
    role,
    instructions: "Reply with `ready` set to true.",
    input: "{}",
    schema: z.object({ ready: z.boolean() }),
    maxOutputTokens: 200,
    signal,
  });
}

/** Half a second of a hum: enough for a transcriber to accept or refuse the request. */
function tone(): Buffer {
  const samples = Int16Array.from({ length: 8_000 }, (_, at) => 4_000 * Math.sin(at / 12));
  return writeWav({ samples, sampleRate: 16_000 });
}
