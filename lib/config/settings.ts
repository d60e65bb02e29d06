import { z } from "zod";
import type { Quotas } from "../contract/usage.js";
import { readEnvFile } from "./env-file.js";
import type { RawSettings } from "./fields.js";
import { limitFields, researchFields } from "./sections/limits.js";
import { localModelFields } from "./sections/local-models.js";
import { modelFields, modelProblems } from "./sections/model.js";
import { searchFields, searchProblems } from "./sections/search.js";
import { serverFields } from "./sections/server.js";
import { speechFields, speechProblems } from "./sections/speech.js";

export const settingsSchema = z.object({
  ...serverFields,
  ...modelFields,
  ...searchFields,
  ...speechFields,
  ...localModelFields,
  ...researchFields,
  ...limitFields,
});
export type Settings = z.infer<typeof settingsSchema>;

/** The names that langgraph-audio-agents uses. */
const ALIASES = {
  OPENAI__API_KEY: "OPENAI_API_KEY",
  TAVILY__API_KEY: "TAVILY_API_KEY",
  ELEVENLABS__API_KEY: "ELEVENLABS_API_KEY",
  GROQ__API_KEY: "GROQ_API_KEY",
  GOOGLE_TTS__CREDENTIALS_PATH: "GOOGLE_APPLICATION_CREDENTIALS",
};

export class SettingsError extends Error {
  override readonly name = "SettingsError";

  constructor(readonly problems: string[]) {
    super(
      `Fix these settings, in the environment or in .env:\n${problems.map((line) => `  - ${line}`).join("\n")}`,
    );
  }
}

/** The settings from the environment, then from `.env` in the working folder. */
export function loadSettings(): Settings {
  const file = readEnvFile(".env");
  const garbled = Object.keys(file).filter((name) => file[name]?.includes("\uFFFD"));
  if (garbled.length > 0) throw new SettingsError(garbled.map((name) => `${name}: save .env as UTF-8.`));
  return parseSettings(process.env, file);
}

/** Earlier sources win. Throws one error that lists every problem, and never shows a value. */
export function parseSettings(...sources: RawSettings[]): Settings {
  const merged: RawSettings = Object.assign({}, ...sources.map(withAliases).reverse());
  const raw = Object.fromEntries(Object.entries(merged).filter(([, value]) => value));
  const parsed = settingsSchema.safeParse(raw);
  const problems = [
    ...(parsed.error?.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`) ?? []),
    ...[modelProblems, searchProblems, speechProblems].flatMap((check) => check(raw)),
  ];
  if (!parsed.success || problems.length > 0) throw new SettingsError([...new Set(problems)]);
  return parsed.data;
}

/** What a user may ask and store. */
export function limitsOf(settings: Settings): Quotas & { mostQueued: number } {
  return {
    mostQueued: settings.MAX_QUEUED_QUESTIONS,
    dailyTokens: settings.DAILY_TOKENS_PER_USER || null,
    storedBytes: settings.STORAGE_MB_PER_USER * 2 ** 20 || null,
  };
}

function withAliases(source: RawSettings): RawSettings {
  const trimmed: Record<string, string> = {};
  for (const [name, value] of Object.entries(source)) if (value !== undefined) trimmed[name] = value.trim();
  for (const [alias, name] of Object.entries(ALIASES)) {
    const value = trimmed[alias];
    if (value && !trimmed[name]) trimmed[name] = value;
  }
  return trimmed;
}
