// npm run bench:keyless -- FILE QUESTION...
// With no keys and the local models on: how long a file takes to become searchable, and a turn about it.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { findLocalServices } from "../../lib/local/index.js";
import { Database } from "../../lib/store/database.js";
import { startSoundcheck } from "../latency/soundcheck.js";
import { deadAirMs, firstAudioMs, median, type Timing } from "../latency/timing.js";

const [file, ...questions] = process.argv.slice(2);
if (questions.length === 0) throw new Error("Give a file, and then one or more questions about it.");
const LONGEST_EMBEDDING_MS = 900_000;

const home = await mkdtemp(join(tmpdir(), "soundcheck-bench-"));
const soundcheck = await startSoundcheck(home, { SEARCH_PROVIDER: "none" });
const database = new Database({ url: (await findLocalServices(home)).databaseUrl });

async function isEmbedded(): Promise<boolean> {
  const [{ left }] = await database.rows<{ left: number }>(
    "SELECT ((SELECT count(*) FROM passages) - (SELECT count(*) FROM passage_vectors))::int AS left",
  );
  return left === 0;
}

async function askAll() {
  const timings: Timing[] = [];
  for (const question of questions) timings.push((await soundcheck.time("file", question)).timing);
  return {
    firstAudioMs: Math.round(median(timings.map(firstAudioMs))),
    verdictMs: Math.round(median(timings.map(({ verdictMs }) => verdictMs))),
    longestDeadAirMs: Math.round(Math.max(...timings.map(deadAirMs))),
  };
}

try {
  const talk = (topic: string) => soundcheck.client.conversation("bench", topic);
  await talk("warm-up").addDocument("note.txt", Buffer.from("The bridge opened in 1932."));
  await soundcheck.time("warm-up", "When did the bridge open?");

  const startedAt = performance.now();
  const since = () => Math.round(performance.now() - startedAt);
  const { pages } = await talk("file").addDocument(basename(file), await readFile(file));
  const searchableMs = since();
  const whileEmbedding = await askAll();
  while (!(await isEmbedded())) {
    if (since() > LONGEST_EMBEDDING_MS)
      throw new Error("The passages were not embedded. See `soundcheck doctor`.");
    await delay(250);
  }
  const embeddedMs = since();
  const machine = `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`;
  console.log(
    JSON.stringify({ pages, searchableMs, embeddedMs, whileEmbedding, afterwards: await askAll(), machine }),
  );
} finally {
  await database.close();
  await soundcheck.stop();
  await rm(home, { recursive: true, force: true });
}
