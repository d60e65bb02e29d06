import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Clip, Soundcheck, TurnEvent } from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import type { Player } from "./players.js";

interface Queued {
  clip: Clip;
  dropped: AbortController;
}

/** Plays one turn's clips as they arrive: in order, and never two at once. */
export class Playback {
  /** The clip that sounds now. */
  current: Clip | null = null;
  readonly #client: Soundcheck;
  readonly #player: Player;
  readonly #signal: AbortSignal;
  readonly #queued: Queued[] = [];
  #last: Promise<void> = Promise.resolve();
  #missed = false;

  constructor(client: Soundcheck, player: Player, signal: AbortSignal) {
    this.#client = client;
    this.#player = player;
    this.#signal = signal;
  }

  take({ event, data }: TurnEvent): void {
    if (event === "clip") this.add(data);
    if (event === "restart") this.#drop(({ round }) => round === data.round);
  }

  add(clip: Clip): void {
    const dropped = new AbortController();
    this.#queued.push({ clip, dropped });
    const signal = AbortSignal.any([this.#signal, dropped.signal]);
    this.#last = this.#last
      .then(() => this.#play(clip, signal))
      .catch(() => {
        this.#missed ||= !signal.aborted;
      });
  }

  /** Waits for silence, and tells whether all could be played. */
  async finished(): Promise<boolean> {
    await this.#last;
    return this.#player.available && !this.#missed;
  }

  async stop(): Promise<void> {
    this.#drop(() => true);
    await this.#last;
  }

  #drop(isVoid: (clip: Clip) => boolean): void {
    for (const { clip, dropped } of this.#queued) if (isVoid(clip)) dropped.abort();
  }

  async #play(clip: Clip, signal: AbortSignal): Promise<void> {
    if (!this.#player.available) return;
    const audio = await retrying(() => this.#client.clipAudio(clip, { signal }), { signal });
    const folder = await mkdtemp(join(tmpdir(), "soundcheck-clip-"));
    try {
      const path = join(folder, "clip.mp3");
      await writeFile(path, new Uint8Array(await audio.arrayBuffer()));
      this.current = clip;
      await this.#player.play(path, signal);
    } finally {
      this.current = null;
      await rm(folder, { recursive: true, force: true });
    }
  }
}
