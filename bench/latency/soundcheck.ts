// Soundcheck as a user runs it, by `npm start`, and as a client meets it, over HTTP.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Soundcheck } from "../../client/index.js";
import type { Side, Timing } from "./timing.js";

export async function startSoundcheck(settings: Record<string, string>) {
  const startedAt = performance.now();
  const env = { ...process.env, ...settings };
  const npm = spawn("npm", ["start"], {
    env,
    cwd: new URL("../..", import.meta.url),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const client = new Soundcheck({ url: `http://127.0.0.1:${settings.PORT}` });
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

  const ask: Side = async (conversation, question) => {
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
    const claims = turn.validation?.claims.filter(({ verdict }) => verdict === "supported").length;
    if (!turn.validation?.validated || claims !== 9 || turn.warnings.length > 0) {
      throw new Error(
        `The turn did not do all its work: ${JSON.stringify({ ...turn, research: undefined })}`,
      );
    }
    return {
      ...timing,
      clips: await Promise.all(clips),
      tokens: turn.usage.inputTokens + turn.usage.outputTokens,
    };
  };

  return {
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
