import { delimiter } from "node:path";
import { localModelFields } from "../../lib/config/sections/local-models.js";
import { settingsSchema } from "../../lib/config/settings.js";
import { cachedBinFolders } from "../../lib/local/programs/cache.js";

/** Tests see none of the user's servers or keys, and find the programs that `npm test` installed. */
export default function isolateFromUser() {
  const isSetting = (name: string) =>
    name.replace("__", "_") in settingsSchema.shape || name.startsWith("GOOGLE_TTS_");
  for (const name of Object.keys(process.env).filter(isSetting)) {
    // Where the models are kept stays known, so that they are downloaded once.
    if (!(name in localModelFields)) delete process.env[name];
  }
  process.env.PATH = [process.env.PATH, ...cachedBinFolders()].join(delimiter);
}
