import { setTimeout as delay } from "node:timers/promises";
import type { Clip, Soundcheck, Turn } from "../../client/index.js";
import { decodeAudio } from "../../lib/audio/decode.js";
import { type Cluster, startCluster } from "../../test/support/processes-cluster.js";
import { askInOrder } from "./asking.js";
import type { ChaosRecord, Kill, WaveRecord } from "./record.js";
import { type ChaosOptions, schedule, type Victim, type Wave } from "./schedule.js";
import { startVendors, type Vendors } from "./vendors.js";

const USER = "chaos";
const PROCESSES_A_ROLE = 2;
/** More than one, so that some always wait in a queue. */
const QUESTIONS_A_TOPIC = 2;
/** No turn makes fewer vendor calls. */
const CALLS_A_TURN = 11;
/** What a process sent just before its death may reach a stand-in this much later. */
const LAST_WORDS_MS = 250;
const SAMPLE_RATE = 16_000;

/** Asks, kills and records. It judges nothing. */
export async function runChaos(options: ChaosOptions, report: (line: string) => void): Promise<ChaosRecord> {
  const vendors = await startVendors(options.seed);
  const cluster = await startCluster(PROCESSES_A_ROLE, vendors.env);
  try {
    const waves: WaveRecord[] = [];
    const plan = schedule(options);
    for (const wave of plan) {
      report(`Wave ${wave.number} of ${plan.length}: killing ${wave.victims.join(" and ") || "nothing"}`);
      waves.push(await runWave(cluster, vendors, wave));
    }
    report("Reading everything back");
    const topics = new Set(waves.flatMap(({ asked }) => asked.map(({ topic }) => topic)));
    const archive: ChaosRecord["archive"] = {};
    for (const topic of topics) archive[topic] = await turnsOf(cluster.client, topic);
    const clips = Object.values(archive).flatMap((turns) => turns.flatMap(({ audio }) => audio));
    const playedMs: ChaosRecord["playedMs"] = {};
    for (const clip of clips) playedMs[clip.id] = await play(cluster.client, clip);
    return { waves, archive, playedMs };
  } finally {
    await Promise.all([cluster.stop(), vendors.close()]);
  }
}

async function runWave(cluster: Cluster, vendors: Vendors, wave: Wave): Promise<WaveRecord> {
  const { subjects } = wave;
  const topics = Array.from({ length: Math.ceil(subjects.length / QUESTIONS_A_TOPIC) }, (_, topic) =>
    askInOrder(
      cluster.client.conversation(USER, `topic-${topic + 1}`),
      subjects.slice(topic * QUESTIONS_A_TOPIC, (topic + 1) * QUESTIONS_A_TOPIC),
    ),
  );
  let isOver = false;
  const asking = Promise.all(topics).finally(() => {
    isOver = true;
  });
  const killing = async () => {
    while (!isOver && vendors.callCount() < wave.moment * CALLS_A_TURN * subjects.length) await delay(5);
    return killAndRestart(cluster, wave);
  };
  const [asked, kills] = await Promise.all([asking, killing()]);
  return { asked: asked.flat(), kills, calls: vendors.takeCalls() };
}

async function killAndRestart(cluster: Cluster, wave: Wave): Promise<Kill[]> {
  const kills = await Promise.all(wave.victims.map((victim) => kill(cluster, victim, wave)));
  // A role refuses to start while a server is down.
  await cluster.ready();
  const backAt = performance.now();
  const dead = [...cluster.workers, ...cluster.apis].filter(({ isRunning }) => !isRunning);
  if (dead.length > wave.victims.filter((victim) => victim === "worker" || victim === "api").length)
    throw new Error(`A process died by itself:\n${dead.flatMap(({ log }) => log.slice(-20)).join("\n")}`);
  await Promise.all(dead.map((role) => role.start()));
  return kills.map((each) => ({ until: backAt, ...each }));
}

async function kill(cluster: Cluster, victim: Victim, { number, downMs }: Wave) {
  let at = performance.now();
  if (victim === "temporal" || victim === "postgres") {
    await cluster.killServer(victim, () => {
      at = performance.now();
      return delay(downMs);
    });
    return { victim, at };
  }
  await (victim === "worker" ? cluster.workers : cluster.apis)[number % PROCESSES_A_ROLE].kill();
  const until = performance.now() + LAST_WORDS_MS;
  await delay(downMs);
  return { victim, at, until };
}

async function turnsOf(client: Soundcheck, topic: string, after?: string): Promise<Turn[]> {
  const { turns, next } = await client.conversation(USER, topic).turns({ after });
  return next ? [...turns, ...(await turnsOf(client, topic, next))] : turns;
}

async function play(client: Soundcheck, clip: Clip): Promise<number | null> {
  try {
    const bytes = await (await client.clipAudio(clip)).arrayBuffer();
    const sound = await decodeAudio(new Uint8Array(bytes), { sampleRate: SAMPLE_RATE, maxSeconds: 600 });
    return sound && (sound.samples.length / sound.sampleRate) * 1000;
  } catch {
    return null;
  }
}
