import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Turn, TurnEvent } from "../../client/index.js";
import { storedSignal } from "../state/stored.js";
import { Deck } from "./deck.js";
import { append, currentTrack, EMPTY_PLAYLIST, moveTo, remove, type Track } from "./playlist.js";

/** Decides what is heard, and when. The deck follows its playlist and its mode. */
class Player {
  readonly playlist = signal(EMPTY_PLAYLIST);
  /** `on` also while there is nothing to play: the next clip then starts as it arrives. */
  readonly mode = signal<"on" | "paused" | "blocked">("on");
  readonly problem = signal<string | null>(null);
  readonly current = computed(() => currentTrack(this.playlist.value));
  readonly playing = computed(() => this.mode.value === "on" && this.current.value !== undefined);

  readonly deck = new Deck({
    onEnded: () => this.skip(1),
    onBlocked: () => {
      this.mode.value = "blocked";
    },
    onFailed: (reason) => {
      this.problem.value = `A clip was skipped. ${reason}`;
      this.skip(1);
    },
  });

  /** The turns that this tab asked or chose. One asked in the terminal is already being spoken there. */
  readonly #expected = storedSignal<string[]>("expected-turns", [], "sessionStorage");

  constructor() {
    effect(() => {
      const { tracks, position } = this.playlist.value;
      const [clips, sounding] = [tracks.slice(position).map(({ clip }) => clip), this.playing.value];
      untracked(() => void this.deck.cue(clips, sounding));
    });
  }

  expect(turnId: string): void {
    this.#expected.value = [...this.#expected.value, turnId];
  }

  /** Queues an expected turn's clips as they arrive, except those that it had `before` the page followed it. */
  hear({ event, data }: TurnEvent, before: Turn): void {
    if (event === "clip") {
      const isNew = !before.audio.some(({ id }) => id === data.id);
      if (!isNew || !this.#expected.value.includes(before.id)) return;
      this.playlist.value = append(this.playlist.value, { turnId: before.id, clip: data });
    } else if (event === "restart") {
      this.#remove(({ turnId, clip }) => turnId === before.id && clip.round === data.round);
    } else if (event === "end") {
      if (data.status === "cancelled") this.forget(data.id);
      else this.#unexpect(data.id);
    }
  }

  /** Plays a turn from one of its clips, in place of whatever was playing. */
  listen(turn: Turn, position = 0): void {
    batch(() => {
      this.stop();
      if (!turn.endedAt) this.expect(turn.id);
      this.playlist.value = { tracks: turn.audio.map((clip) => ({ turnId: turn.id, clip })), position };
    });
  }

  /** Goes on, or replays the last turn if all has been heard. */
  play(): void {
    const { tracks, position } = this.playlist.value;
    const lastTurnStart = tracks.findIndex(({ turnId }) => turnId === tracks.at(-1)?.turnId);
    batch(() => {
      this.playlist.value = moveTo(this.playlist.value, this.current.value ? position : lastTurnStart);
      this.mode.value = "on";
    });
  }

  pause(): void {
    this.mode.value = "paused";
  }

  skip(clips: number): void {
    this.deck.eject();
    this.playlist.value = moveTo(this.playlist.value, this.playlist.value.position + clips);
  }

  /** Before a new question: speech that is sounding may finish, but paused speech must not hold up the answer. */
  makeWay(): void {
    if (this.mode.value !== "on") this.stop();
    if (!this.playing.value) this.#remove(({ turnId }) => !this.#expected.value.includes(turnId));
    this.deck.unlock();
  }

  stop(): void {
    batch(() => {
      for (const { turnId } of this.playlist.value.tracks) this.forget(turnId);
      this.deck.eject();
      this.mode.value = "on";
      this.problem.value = null;
    });
  }

  forget(id: string): void {
    this.#unexpect(id);
    this.#remove(({ turnId }) => turnId === id);
  }

  #unexpect(turnId: string): void {
    this.#expected.value = this.#expected.value.filter((id) => id !== turnId);
  }

  #remove(unwanted: (track: Track) => boolean): void {
    this.playlist.value = remove(this.playlist.value, unwanted);
  }
}

export const player = new Player();
