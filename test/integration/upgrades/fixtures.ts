import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** One folder for each version of Soundcheck, with what that version left in Temporal and Postgres. */
export const FIXTURES = fileURLToPath(new URL("../../fixtures/versions/", import.meta.url));
export const recordedVersions = () => readdirSync(FIXTURES);

/** Only their hashes are stored, so the recording sets secrets that the tests know. */
export const TOKEN = "recorded-token";
export const FEED_SECRET = "recorded-feed";
