import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseSettings, settingsSchema } from "../../../lib/config/settings.js";
import { temporalConnection } from "../../../lib/config/temporal-connection.js";

it("takes the environment over .env, a blank value for unset, and the other spelling of a key", () => {
  const settings = parseSettings(
    { PORT: "9000", MAX_ROUNDS: " ", TAVILY__API_KEY: "t" },
    { PORT: "1", HOST: "::1" },
  );
  expect(settings).toMatchObject({ PORT: 9000, MAX_ROUNDS: 3, HOST: "::1", TAVILY_API_KEY: "t" });
});

it("lists every wrong setting in one message, without its value", () => {
  const wrong = {
    PORT: "eighty",
    TTS_PROVIDER: "groq",
    LLM_PROVIDER: "gpt",
    DATABASE_URL: "mysql://u:hunter2@h",
  };
  expect(() => parseSettings(wrong)).toThrow(
    /^(?!.*hunter2)(?=.*PORT)(?=.*GROQ_API_KEY)(?=.*LLM_PROVIDER)(?=.*DATABASE_URL)/s,
  );
});

it("refuses a stray character in any key or token", () => {
  const keys = Object.keys(settingsSchema.shape).filter((name) => /_(KEY|TOKEN)$/.test(name));
  expect(keys).toEqual(expect.arrayContaining(["GROQ_API_KEY", "SOUNDCHECK_TOKEN"]));
  for (const name of keys.filter((key) => key !== "TEMPORAL_PAYLOAD_KEY"))
    expect(() => parseSettings({ [name]: "“abc”" })).toThrow(`${name} holds a character that no key has`);
});

it("speaks TLS to Temporal when there is an API key", () => {
  const tlsWith = (env) => temporalConnection({ ...parseSettings(env), TEMPORAL_ADDRESS: "h:7233" }).tls;
  expect(tlsWith({})).toBe(false);
  expect(tlsWith({ TEMPORAL_API_KEY: "k" })).toBeTruthy();
  expect(tlsWith({ TEMPORAL_API_KEY: "k", TEMPORAL_TLS: "false" })).toBe(false);
});

it("has every setting in .env.example", () => {
  const example = readFileSync(new URL("../../../.env.example", import.meta.url), "utf8");
  expect(Object.keys(settingsSchema.shape).filter((name) => !example.includes(`# ${name}=`))).toEqual([]);
});
