import { Command } from "commander";
import { loadSettings } from "../../lib/config/settings.js";
import { note, print } from "../terminal/screen.js";

export function modelsCommand(): Command {
  return new Command("models")
    .description("download the local models, and list what is there")
    .action(fetchAndList);
}

async function fetchAndList(): Promise<void> {
  // Imported here, so that the other commands start without them.
  const { ensureEspeak } = await import("../../lib/local/index.js");
  const { missingEspeak } = await import("../../lib/providers/speech/espeak.js");
  const { modelsFolder, prepareLocalModels } = await import("../../worker/providers/local-models.js");

  const settings = { ...loadSettings(), LOCAL_MODELS: "download" as const };
  const models = await prepareLocalModels(settings, {
    wants: { voices: true, embeddings: true, crossEncoders: true, transcription: true },
    espeakProgram: await ensureEspeak({ report: note }),
    report: note,
  });
  await models.close();

  const speech = models.withVoices(missingEspeak);
  const voices = speech === missingEspeak ? null : speech;
  print(`Models are kept in ${modelsFolder(settings)}`);
  for (const provider of [
    voices,
    models.embedder,
    ...Object.values(models.crossEncoders),
    models.transcriber,
  ]) {
    if (provider) print(`  ready    ${provider.info.detail}`);
  }
  for (const [ability, why] of Object.entries(models.missing)) {
    print(`  missing  ${ability}: ${why}`);
    process.exitCode = 1;
  }
}
