import { computed, effect, signal, untracked } from "@preact/signals";
import { clear, createStore, del, set, values } from "idb-keyval";
import pLimit, { type LimitFunction } from "p-limit";
import { SoundcheckError, type Turn } from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import { type ConversationName, conversationKey } from "../../lib/contract/names.js";
import type { ReportOptions, SearchOptions } from "../../lib/contract/requests.js";
import { hasStatus, messageOf } from "./errors.js";
import { admitted, connect, reachable, tokenUser } from "./session.js";

export type Choices = SearchOptions & ReportOptions;

export interface Unsent {
  /** The idempotency key: however often the question is sent, it makes one turn. */
  key: string;
  askedAt: number;
  /** Whose token it was asked with. Nobody else sees it or sends it. */
  owner: string | null;
  name: ConversationName;
  question: string | Blob;
  options: Choices;
  /** What happens next: it goes again by itself, waits to be told to, or can only be discarded. */
  failure?: { message: string; next: "resend" | "offer" | "discard" };
}

const LEFT_WAITING = {
  message: "The page was closed while this question waited. See that its files were added.",
  next: "offer",
} as const;
const LEFT_SENDING = {
  message: "The page was closed before this question was accepted.",
  next: "resend",
} as const;

/** IndexedDB, since a question may be a recording. Where it is refused, questions last as long as the page. */
const store = createStore("soundcheck", "unsent");
const ignore = (): void => {};

/** Questions that the server has not accepted yet, of every topic. They outlive the page. */
class Outbox {
  readonly #all = signal<Unsent[]>([]);
  readonly #isRestored = signal(false);
  readonly #queues = new Map<string, LimitFunction>();
  readonly #listeners = new Set<(name: ConversationName, turn: Turn) => void>();

  /** In the order asked. */
  readonly unsent = computed(() => this.#all.value.filter(({ owner }) => owner === tokenUser.value));

  constructor() {
    void this.#restore().catch(ignore);
    effect(() => {
      if (!this.#isRestored.value || !admitted.value || !reachable.value) return;
      untracked(() => {
        for (const item of this.unsent.value) if (item.failure?.next === "resend") void this.send(item);
      });
    });
  }

  unsentIn(name: ConversationName): Unsent[] {
    return this.unsent.value.filter((item) => conversationKey(item.name) === conversationKey(name));
  }

  onAccepted(listener: (name: ConversationName, turn: Turn) => void, until: AbortSignal): void {
    this.#listeners.add(listener);
    until.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** The question is held until `ready` gives its final options. */
  add(asked: Pick<Unsent, "name" | "question" | "options">, ready: Promise<Choices>): Promise<void> {
    for (const item of this.unsentIn(asked.name)) if (item.failure?.next === "discard") this.dismiss(item);
    return this.send({ ...asked, key: newKey(), askedAt: Date.now(), owner: tokenUser.value }, ready);
  }

  async send(asked: Unsent, ready = Promise.resolve(asked.options)): Promise<void> {
    let item: Unsent = { ...asked, failure: undefined };
    this.#put(item, LEFT_WAITING);
    // Made now, so that the question goes with its owner's token whoever signs in meanwhile.
    const client = connect().conversation(item.name.user, item.name.topic);
    const settled = ready.then((options) => {
      item = { ...item, options };
      this.#put(item, LEFT_SENDING);
    });
    settled.catch(ignore);
    try {
      const turn = await this.#queueOf(item.name)(async () => {
        await settled;
        // A limit is worth telling at once; an outage is worth waiting out.
        return retrying(() => client.submit(item.question, { ...item.options, idempotencyKey: item.key }), {
          unless: (error) => hasStatus(error, 429),
        });
      });
      for (const listener of this.#listeners) listener(item.name, turn);
      this.dismiss(item);
    } catch (error) {
      this.#put({ ...item, failure: { message: messageOf(error), next: nextAfter(error) } });
    }
  }

  dismiss({ key }: Unsent): void {
    this.#all.value = this.#all.value.filter((other) => other.key !== key);
    del(key, store).catch(ignore);
  }

  async clear(): Promise<void> {
    await clear(store).catch(ignore);
  }

  /** `ifLeft` is what a later page is to make of it, should this one close first. */
  #put(item: Unsent, ifLeft = item.failure): void {
    this.#show([item]);
    set(item.key, { ...item, failure: ifLeft }, store).catch(ignore);
  }

  #show(items: Unsent[]): void {
    const others = this.#all.value.filter(({ key }) => !items.some((item) => item.key === key));
    this.#all.value = [...others, ...items].sort((a, b) => a.askedAt - b.askedAt);
  }

  async #restore(): Promise<void> {
    const stored = await values<Unsent>(store);
    this.#show(stored.filter(({ key }) => !this.#all.value.some((item) => item.key === key)));
    this.#isRestored.value = true;
  }

  #queueOf(name: ConversationName): LimitFunction {
    const queue = this.#queues.get(conversationKey(name)) ?? pLimit(1);
    this.#queues.set(conversationKey(name), queue);
    return queue;
  }
}

function nextAfter(error: unknown): "resend" | "offer" | "discard" {
  if (!(error instanceof SoundcheckError) || [401, 429].includes(error.status)) return "offer";
  return error.temporary ? "resend" : "discard";
}

/** `randomUUID` is missing from pages served over plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export const outbox = new Outbox();
