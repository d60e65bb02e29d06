import { computed, signal } from "@preact/signals";
import type {
  BriefingRequest,
  Conversation,
  ConversationClient,
  SearchOptions,
  Turn,
  Watch,
} from "../../client/index.js";
import { conversationKey } from "../../lib/contract/names.js";
import { player } from "../player/player.js";
import { carriedOptions } from "./carried-options.js";
import { type DocumentList, documentsOf } from "./documents.js";
import { DraftCheck } from "./draft-check.js";
import { unlessMissing } from "./errors.js";
import type { Inspection } from "./inspection.js";
import { isRunning } from "./live-turn.js";
import { type Choices, newKey, outbox, type Unsent } from "./outbox.js";
import { poll } from "./poll.js";
import { Thread } from "./thread.js";

const TURNS_INTERVAL_MS = 3_000;
const DETAILS_INTERVAL_MS = 15_000;

/** All that the page knows of the open conversation, from when it is opened until `close`. */
export class Workspace {
  readonly thread: Thread;
  readonly draft: DraftCheck;
  readonly documents: DocumentList;
  readonly unsent = computed(() => outbox.unsentIn(this.client.name));
  /** The id of the last turn that this page began. */
  readonly lastBegun = signal<string | null>(null);
  /** The evidence on show. */
  readonly inspected = signal<Inspection | null>(null);
  /** Null until the conversation exists. */
  readonly state = signal<Conversation | null>(null);
  readonly watches = signal<Watch[]>([]);
  /** What the visitor picked in the question box. */
  readonly chosen = signal<SearchOptions>({});

  readonly #carried = computed(() => {
    const turns = this.thread.turns.value.map(({ turn }) => turn);
    return carriedOptions(turns, this.state.value?.defaults);
  });
  /** What the question box shows. To send them, use `settledOptions`. */
  readonly options = computed<SearchOptions>(() => ({ ...this.#carried.value, ...this.chosen.value }));

  /** Changes whenever a turn ends or a document is added, which is when lists elsewhere go stale. */
  readonly revision = computed(() => {
    const lastEnded = this.thread.turns.value.findLast((live) => !isRunning(live));
    return `${lastEnded?.turn.id} ${this.documents.all.value.length}`;
  });

  readonly #closing = new AbortController();

  constructor(readonly client: ConversationClient) {
    const closed = this.#closing.signal;
    this.thread = new Thread(client, closed, (event, before) => player.hear(event, before));
    this.documents = documentsOf(client);
    this.draft = new DraftCheck(client, closed);
    outbox.onAccepted((name, turn) => {
      if (conversationKey(name) === conversationKey(client.name)) this.follow(turn);
    }, closed);
    poll(() => this.thread.refresh(), TURNS_INTERVAL_MS, closed);
    const refreshSoon = poll(() => this.refreshDetails(), DETAILS_INTERVAL_MS, closed);
    closed.addEventListener("abort", this.revision.subscribe(refreshSoon));
  }

  ask(question: string | Blob, choices: Choices = {}): Promise<void> {
    player.makeWay();
    this.draft.isOpen.value = false;
    const options = { ...this.chosen.value, ...choices };
    return outbox.add({ name: this.client.name, question, options }, this.#ready(options));
  }

  sendAgain(item: Unsent): Promise<void> {
    player.makeWay();
    return outbox.send(item, this.#ready(item.options));
  }

  /** The server waits only for files that it has, so a question is held until those on their way arrive. */
  async #ready(choices: Choices): Promise<Choices> {
    const [settled] = await Promise.all([this.settledOptions(), this.documents.uploaded()]);
    return { ...settled, ...choices };
  }

  async retry({ id }: Turn): Promise<void> {
    player.makeWay();
    this.follow(await this.client.retry(id, { idempotencyKey: newKey() }));
  }

  async brief(request: BriefingRequest): Promise<void> {
    player.makeWay();
    await this.documents.uploaded();
    this.draft.isOpen.value = false;
    this.follow(await this.client.brief({ ...request, idempotencyKey: newKey() }));
  }

  /** Shows and plays a turn that this page began. */
  follow(turn: Turn): void {
    player.expect(turn.id);
    this.thread.add([turn]);
    this.lastBegun.value = turn.id;
  }

  inspect(inspection: Inspection | null): void {
    this.inspected.value = inspection;
  }

  /** Until the turns are loaded, nobody knows whether the last question was private. */
  async settledOptions(): Promise<SearchOptions> {
    const chosen = this.chosen.value;
    await this.thread.whenLoaded();
    return { ...this.#carried.value, ...chosen };
  }

  async cancel({ id }: Turn): Promise<void> {
    player.forget(id);
    this.thread.add([await this.client.cancel(id)]);
  }

  async respeak({ id }: Turn): Promise<void> {
    const turn = await this.client.respeak(id);
    this.thread.add([turn]);
    if (turn.missingClips > 0) throw new Error("The voice still fails. The written answer is whole.");
  }

  /** Each on its own: the files can be listed while Temporal is down, and the others cannot. */
  async refreshDetails(): Promise<void> {
    await Promise.allSettled([this.#refreshState(), this.documents.refresh(), this.refreshWatches()]);
  }

  async refreshWatches(): Promise<void> {
    this.watches.value = (await unlessMissing(this.client.watches())) ?? [];
  }

  async #refreshState(): Promise<void> {
    this.state.value = await unlessMissing(this.client.state({ signal: this.#closing.signal }));
  }

  close(): void {
    this.#closing.abort();
    player.stop();
  }
}
