import { effect, signal } from "@preact/signals";
import type { Clip } from "../../client/index.js";
import { messageOf } from "../state/errors.js";
import { storedSignal } from "../state/stored.js";
import { ClipCache } from "./clip-cache.js";

const CLIPS_AHEAD = 3;

interface DeckEvents {
  onEnded(): void;
  /** The browser wants a click before it makes a sound. */
  onBlocked(): void;
  onFailed(reason: string): void;
}

/** The page's only audio element, which is why two clips can never sound at once. */
export class Deck {
  readonly speed = storedSignal("speed", 1);
  readonly muted = storedSignal("muted", false);
  /** How much of the loaded clip has been played, from 0 to 1. */
  readonly progress = signal(0);

  readonly #audio = new Audio();
  readonly #cache = new ClipCache();
  #loadedId: string | undefined;
  /** Counts calls of `cue`, so that one which waited for a download can tell that it was overtaken. */
  #cues = 0;

  constructor(private readonly events: DeckEvents) {
    const audio = this.#audio;
    audio.onended = () => {
      this.#loadedId = undefined;
      events.onEnded();
    };
    audio.onerror = () => this.#loadedId && events.onFailed("This browser cannot play it.");
    audio.ontimeupdate = () => {
      this.progress.value = this.#loadedId ? audio.currentTime / audio.duration || 0 : 0;
    };
    effect(() => {
      audio.defaultPlaybackRate = this.speed.value;
      audio.playbackRate = this.speed.value;
      audio.muted = this.muted.value;
    });
  }

  /** Makes the first clip the loaded one, sounding or not, and fetches those after it. */
  async cue(clips: Clip[], sounding: boolean): Promise<void> {
    const cue = ++this.#cues;
    const [clip] = clips;
    if (clip?.id !== this.#loadedId) this.eject();
    if (!sounding) this.#audio.pause();
    this.#cache.keep(clips.slice(0, 1 + CLIPS_AHEAD));
    if (!clip || !sounding) return;
    try {
      const url = await this.#cache.urlOf(clip);
      if (cue !== this.#cues) return;
      if (clip.id !== this.#loadedId) this.#audio.src = url;
      this.#loadedId = clip.id;
      await this.#audio.play();
    } catch (error) {
      if (cue === this.#cues) this.#report(error);
    }
  }

  /** Silences the loaded clip. Cued again, it starts from its beginning. */
  eject(): void {
    this.#audio.pause();
    this.#loadedId = undefined;
    this.progress.value = 0;
  }

  /** Safari lets an element play later, unasked, only if it was loaded during a click or a key press. */
  unlock(): void {
    if (!this.#audio.src) this.#audio.load();
  }

  #report(error: unknown): void {
    // The element's other refusals are either interruptions or told by its `error` event.
    if (!(error instanceof DOMException)) this.events.onFailed(messageOf(error));
    else if (error.name === "NotAllowedError") this.events.onBlocked();
  }
}
