// npm run record:fixtures
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../../lib/package.js";
import { hashSecret } from "../../../lib/store/tokens.js";
import { colleague, type Script } from "../../stand-ins/colleague.js";
import { startOpenAi } from "../../stand-ins/openai.js";
import { startSpeechServer } from "../../stand-ins/speech-server.js";
import { startTavily } from "../../stand-ins/tavily.js";
import startServers from "../../support/global-setup.js";
import { postgresTool } from "../../support/processes-postgres.js";
import { type Stack, startStack } from "../../support/stack.js";
import { FEED_SECRET, FIXTURES, TOKEN } from "./fixtures.js";
import { anonymousHistory, portableDump } from "./record-cleaning.js";
import { pagesFor, playScenes, type Stage } from "./record-scenes.js";

const folder = join(FIXTURES, VERSION);
if (existsSync(folder))
  throw new Error(`${folder} is recorded already. Raise the version in package.json first.`);

async function record(stack: Stack, scenes: Pick<Stage, "script" | "speech">) {
  const { database } = stack;
  const histories = new Map<string, string>();
  async function keep(name: string, workflowId: string, runId?: string) {
    const history = await stack.temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    histories.set(name, anonymousHistory(history));
  }
  const talk = await playScenes({ ...scenes, stack, keep });
  await stack.stopWorker();

  // Audio is large. One clip stays, and the others are as after their retention.
  await database.rows(
    `UPDATE clips SET audio = NULL WHERE id <> (
       SELECT clips.id FROM clips JOIN turns ON turns.id = turn_id WHERE status = 'done' AND audio IS NOT NULL
       ORDER BY created_at, duration_ms LIMIT 1)`,
  );
  const exported = await talk.export("json");
  await database.rows("UPDATE feed_secrets SET sha256 = $1", [hashSecret(FEED_SECRET)]);
  await database.rows("INSERT INTO tokens (sha256, user_name) VALUES ($1, 'ada')", [hashSecret(TOKEN)]);
  // A worker sets pgvector up again wherever there is one.
  await database.rows("DROP TABLE IF EXISTS passage_vectors; DROP EXTENSION IF EXISTS vector");

  mkdirSync(join(folder, "histories"), { recursive: true });
  for (const [name, history] of histories) writeFileSync(join(folder, "histories", `${name}.json`), history);
  writeFileSync(join(folder, "export.json"), `${exported}\n`);
  const dump = join(folder, "database.sql");
  await postgresTool("pg_dump", database.url, [
    "--inserts",
    "--no-owner",
    "--no-privileges",
    `--file=${dump}`,
  ]);
  writeFileSync(dump, portableDump(readFileSync(dump, "utf8")));
}

const stopServers = await startServers();
const script: Script = {};
const [model, search, speech] = await Promise.all([
  startOpenAi({ reply: colleague(script) }),
  startTavily({ results: pagesFor }),
  startSpeechServer(),
]);
const stack = await startStack({ ...model.env, ...search.env, ...speech.env, SUMMARY_EXCHANGES: "1" });
try {
  await record(stack, { script, speech });
  console.error(`Recorded ${folder}`);
} finally {
  await stack.stop();
  await Promise.all([model.close(), search.close(), speech.close(), stopServers()]);
}
