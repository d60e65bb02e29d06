import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Usage } from "../contract/turn.js";

export interface Backlog {
  openTurns: number;
  oldestSeconds: number;
  stuckWorkflows: number;
}

const SECONDS = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300];
const USAGE_UNITS: Record<keyof Usage, string> = {
  inputTokens: "input_tokens",
  outputTokens: "output_tokens",
  searches: "searches",
  speechCharacters: "speech_characters",
};

/** One process's Prometheus metrics. No label holds a user's words. */
export class Metrics {
  readonly registry = new Registry();
  readonly #turns = this.#counter("turns_total", "Ended turns.", ["status"]);
  readonly #usage = this.#counter("usage_total", "What vendors were asked for.", ["unit"]);
  readonly #vendorErrors = this.#counter("vendor_errors_total", "Failed vendor calls.", ["provider", "kind"]);
  readonly #requests = this.#counter("http_requests_total", "Answered requests.", ["operation", "status"]);
  readonly #turnSeconds = this.#histogram("turn_seconds", "From question to the turn's end.", SECONDS);
  readonly #firstAudio = this.#histogram("first_audio_seconds", "From question to first clip.", SECONDS);
  readonly #scores = this.#histogram(
    "score",
    "Scores of finished turns.",
    [10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
  );
  readonly #openTurns = this.#gauge("open_turns", "Turns accepted and not ended, on all machines.");
  readonly #oldest = this.#gauge("oldest_open_turn_seconds", "Age of the oldest of those.");
  readonly #stuck = this.#gauge(
    "stuck_workflows",
    "Conversations with open turns whose workflow task keeps failing.",
  );

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  turnEnded(status: string, seconds: number, score: number | null): void {
    this.#turns.inc({ status });
    this.#turnSeconds.observe(seconds);
    if (score !== null) this.#scores.observe(score);
  }

  firstAudio(seconds: number): void {
    this.#firstAudio.observe(seconds);
  }

  used(usage: Partial<Usage>): void {
    for (const [field, unit] of Object.entries(USAGE_UNITS)) {
      this.#usage.inc({ unit }, Math.max(0, usage[field as keyof Usage] ?? 0));
    }
  }

  vendorFailed(provider: string, kind: string): void {
    this.#vendorErrors.inc({ provider, kind });
  }

  answered(operation: string, status: number): void {
    this.#requests.inc({ operation, status });
  }

  setBacklog({ openTurns, oldestSeconds, stuckWorkflows }: Backlog): void {
    this.#openTurns.set(openTurns);
    this.#oldest.set(oldestSeconds);
    this.#stuck.set(stuckWorkflows);
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `soundcheck_${name}`, help, labelNames, registers: [this.registry] });
  }

  #histogram(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ name: `soundcheck_${name}`, help, buckets, registers: [this.registry] });
  }

  #gauge(name: string, help: string): Gauge {
    return new Gauge({ name: `soundcheck_${name}`, help, registers: [this.registry] });
  }
}
