import { signal } from "@preact/signals";
import type { ConversationClient, Turn, TurnEvent } from "../../client/index.js";
import { hasEnded } from "../../lib/contract/turn-status.js";
import { messageOf, unlessMissing } from "./errors.js";
import { applyEvent, isRunning, type LiveTurn, mergeTurns } from "./live-turn.js";

const PAGE_SIZE = 10;

/** Told each event, with its turn as it stood when the page began to follow it. */
type Listener = (event: TurnEvent, before: Turn) => void;

/** A conversation's turns, kept current whoever asks them: this page, the terminal or a watch. */
export class Thread {
  readonly turns = signal<LiveTurn[]>([]);
  readonly loaded = signal(false);
  /** Why the turns cannot be loaded. */
  readonly problem = signal<string | null>(null);
  /** The cursor of the page before the first turn on show. */
  readonly earlier = signal<string | null>(null);

  /** The next listing starts here: every turn before it is known to have ended. */
  #anchor: Turn | undefined;
  #followedId: string | undefined;

  constructor(
    private readonly client: ConversationClient,
    private readonly closed: AbortSignal,
    private readonly listener: Listener,
  ) {}

  whenLoaded(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.loaded.subscribe((loaded) => loaded && resolve());
      this.closed.addEventListener("abort", () =>
        reject(new Error("The topic was left before it had loaded.")),
      );
    });
  }

  async refresh(): Promise<void> {
    try {
      const listed = await (this.#anchor ? this.#listFrom(this.#anchor) : this.#listPage("end"));
      this.#anchor = listed.find(({ status }) => !hasEnded(status)) ?? listed.at(-1);
      this.add(listed);
      this.loaded.value = true;
    } catch (error) {
      this.problem.value = messageOf(error);
    }
  }

  async loadEarlier(): Promise<void> {
    if (this.earlier.value) this.add(await this.#listPage(this.earlier.value));
  }

  add(turns: Turn[]): void {
    // The followed turn ends by its own stream, so that its last clips are still heard.
    const others = turns.filter(({ id }) => id !== this.#followedId);
    this.turns.value = mergeTurns(this.turns.value, others);
    void this.#followNext();
  }

  async #listPage(before: string): Promise<Turn[]> {
    const page = await unlessMissing(this.client.turns({ before, limit: PAGE_SIZE, signal: this.closed }));
    this.earlier.value = page?.next ?? null;
    return page?.turns ?? [];
  }

  async #listFrom(anchor: Turn): Promise<Turn[]> {
    const page = await unlessMissing(this.client.turns({ after: anchor.number - 1, signal: this.closed }));
    if (page?.turns[0]?.id === anchor.id) return page.turns;
    // The conversation was deleted elsewhere, and perhaps begun again.
    this.#anchor = undefined;
    this.turns.value = [];
    return this.#listPage("end");
  }

  /** Turns run in order, so one stream serves a queue of any length. */
  async #followNext(): Promise<void> {
    const next = this.turns.value.find(isRunning);
    if (!next || this.#followedId) return;
    this.#followedId = next.turn.id;
    // A stream that is refused is opened again by the next refresh.
    const ended = await this.#follow(next).catch(() => false);
    this.#followedId = undefined;
    if (ended) await this.#followNext();
  }

  async #follow({ turn, lastEventId }: LiveTurn): Promise<boolean> {
    const options = { after: lastEventId, patienceMs: Number.POSITIVE_INFINITY, signal: this.closed };
    for await (const event of this.client.events(turn.id, options)) {
      this.turns.value = this.turns.value.map((live) =>
        live.turn.id === turn.id ? applyEvent(live, event) : live,
      );
      this.listener(event, turn);
      if (event.event === "end") return true;
    }
    return false;
  }
}
