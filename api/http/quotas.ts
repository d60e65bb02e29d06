import type { Response } from "express";
import type { Settings } from "../../lib/config/settings.js";
import type { Caller } from "./access.js";
import { HttpProblem } from "./problem.js";

const MINUTE_MS = 60_000;

/** What each token may use of this one API process. */
export class Quotas {
  readonly #settings: Settings;
  readonly #streams = new Map<string | null, number>();
  readonly #requests = new Map<string, number>();
  #minuteEndsAt = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  countRequest({ tokenId }: Caller): void {
    if (tokenId === null) return;
    const now = Date.now();
    if (now >= this.#minuteEndsAt) {
      this.#requests.clear();
      this.#minuteEndsAt = now + MINUTE_MS;
    }
    const count = (this.#requests.get(tokenId) ?? 0) + 1;
    this.#requests.set(tokenId, count);
    const most = this.#settings.MAX_REQUESTS_PER_MINUTE;
    if (count <= most) return;
    const wait = String(Math.ceil((this.#minuteEndsAt - now) / 1000));
    throw new HttpProblem(429, `This token has made its ${most} requests this minute. Wait ${wait} s.`, {
      "retry-after": wait,
    });
  }

  countStream({ tokenId }: Caller, response: Response): void {
    const open = this.#streams.get(tokenId) ?? 0;
    if (open >= this.#settings.MAX_OPEN_STREAMS) {
      throw new HttpProblem(429, `${open} event streams are open already. Close some.`, {
        "retry-after": "2",
      });
    }
    if (response.destroyed) return;
    this.#streams.set(tokenId, open + 1);
    response.once("close", () => this.#streams.set(tokenId, (this.#streams.get(tokenId) ?? 1) - 1));
  }
}
