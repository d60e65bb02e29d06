// Soundcheck as a user runs it, by `npm start`, and as a client meets it, over HTTP.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Soundcheck } from "../../client/index.js";
import { settingsSchema } from "../../lib/config/settings.js";
import { freePort } from "../../lib/local/system/ports.js";
import type { Side, Timing } from "./timing.js";

export async function startSoundcheck(home: string, settings: Record<string, string>) {
  // A blank setting overrides `.env`, so no key or server of the user's is touched.
  const blanks = Object.fromEntries(Object.keys(settingsSchema.shape).map((name) => [name, ""]));
  const env = {
    ...process.env,
    ...blanks,
    ...settings,
    SOUNDCHECK_HOME: home,
    PORT: String(await freePort()),
  };
  const startedAt = performance.now();
  const npm = spawn("npm", ["start"], {
    env,
    cwd: new URL("../..", import.meta.url),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const client = new Soundcheck({ url: `http://127.0.0.1:${env.PORT}` });
  while (
    !(await fetch(`${client.url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    ))
  ) {
    if (npm.exitCode !== null) throw new Error("Soundcheck did not start.");
    await delay(25);
  }
  const startMs = performance.now() - startedAt;

  async function time(conversation: string, question: string) {
    const timing: Timing = { askedAt: performance.now(), clips: [], verdictMs: 0, tokens: 0 };
    const now = () => performance.now() - timing.askedAt;
    const clips: Promise<Timing["clips"][number]>[] = [];
    const turn = await client.conversation("bench", conversation).ask(question, {
      onEvent({ event, data }) {
        if (event === "validation") timing.verdictMs = now();
        // A clip is playable once its bytes have arrived.
        if (event === "clip")
          clips.push(client.clipAudio(data).then(() => ({ readyMs: now(), durationMs: data.durationMs })));
      },
    });
    const tokens = turn.usage.inputTokens + turn.usage.outputTokens;
    return { turn, timing: { ...timing, clips: await Promise.all(clips), tokens } };
  }

  const ask: Side = async (conversation, question) => {
    const { turn, timing } = await time(conversation, question);
    const claims = turn.validation?.claims.filter(({ verdict }) => verdict === "supported").length;
    if (!turn.validation?.validated || claims !== 9 || turn.warnings.length > 0) {
      throw new Error(
        `The turn did not do all its work: ${JSON.stringify({ ...turn, research: undefined })}`,
      );
    }
    return timing;
  };

  return {
    client,
    time,
    ask,
    startMs,
    /** Of the one process that is both worker and API. */
    memoryMb() {
      const pid = execFileSync("pgrep", ["-P", String(npm.pid)], { encoding: "utf8" }).trim();
      return Number(execFileSync("ps", ["-o", "rss=", "-p", pid], { encoding: "utf8" })) / 1024;
    },
    async stop() {
      npm.kill("SIGTERM");
      await once(npm, "exit");
    },
  };
}
