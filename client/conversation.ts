import type { TopicCheckResult } from "../lib/contract/checks.js";
import type { Conversation } from "../lib/contract/conversation.js";
import type { Document } from "../lib/contract/document.js";
import type { TurnEvent } from "../lib/contract/events.js";
import type { ExportFormat, PaperFormat } from "../lib/contract/export.js";
import { type ConversationName, conversationPath, nameProblem } from "../lib/contract/names.js";
import type {
  BriefingRequest,
  ForkRequest,
  Outline,
  ReportOptions,
  SearchOptions,
} from "../lib/contract/requests.js";
import type { Turn, TurnPage } from "../lib/contract/turn.js";
import type { Watch, WatchRequest } from "../lib/contract/watch.js";
import type { NewWebhook, Webhook } from "../lib/contract/webhook.js";
import { SoundcheckError } from "./error.js";
import { type EventOptions, followEvents } from "./events.js";
import type { Call, CallOptions, Transport } from "./transport.js";

export interface AskOptions extends SearchOptions, ReportOptions, CallOptions {
  /** The same key gives the same turn, so a request can be repeated safely. */
  idempotencyKey?: string;
}

export interface TurnQuery extends CallOptions {
  limit?: number;
  /** Turns after this number. */
  after?: number | string;
  /** The turns just before this number, or the latest with `end`. Still oldest first. */
  before?: number | string;
}

export interface ReadOptions extends CallOptions {
  /** Whether to return only once the document has been read. Default: true. */
  wait?: boolean;
}

export type Exported<Format extends ExportFormat> = Format extends "docx" ? Blob : string;

const RAW = { "content-type": "application/octet-stream" };

/** One `user:topic`. Making this object sends nothing and creates nothing. */
export class ConversationClient {
  readonly path: string;
  readonly #transport: Transport;

  constructor(
    transport: Transport,
    readonly name: ConversationName,
  ) {
    // Checked here too, because a URL cannot carry names such as ".." to the server.
    for (const part of ["user", "topic"] as const) {
      const problem = nameProblem(name[part]);
      if (problem) throw new SoundcheckError(`The ${part} name ${problem}.`, 400);
    }
    this.#transport = transport;
    this.path = conversationPath(name);
  }

  state(options?: CallOptions): Promise<Conversation> {
    return this.#transport.json("GET", this.path, options);
  }

  /** Finds the claims of a whole text, and checks them against the conversation's documents. */
  check(text: string, options?: CallOptions): Promise<TopicCheckResult> {
    return this.#transport.json("POST", `${this.path}/checks`, { ...options, json: { text } });
  }

  async delete(options?: CallOptions): Promise<void> {
    await this.#transport.send("DELETE", this.path, options);
  }

  /** Sets the scope, domains and recency of questions that name none. */
  setDefaults(defaults: SearchOptions, options?: CallOptions): Promise<SearchOptions> {
    return this.#transport.json("PUT", `${this.path}/defaults`, { ...options, json: defaults });
  }

  /** Queues a question, typed or recorded, and returns its turn at once. */
  submit(
    question: string | Blob,
    { idempotencyKey, signal, outline, ...search }: AskOptions = {},
  ): Promise<Turn> {
    const headers: Record<string, string> = idempotencyKey ? { "idempotency-key": idempotencyKey } : {};
    const path = `${this.path}/turns`;
    if (typeof question === "string") {
      return this.#transport.json("POST", path, { headers, signal, json: { question, outline, ...search } });
    }
    if (outline) return Promise.reject(new SoundcheckError("An outline needs a typed question.", 400));
    headers["content-type"] = question.type.startsWith("audio/") ? question.type : "application/octet-stream";
    return this.#transport.json("POST", path, { headers, signal, query: search, file: question });
  }

  /** Asks, and returns the turn once it has ended (done, failed or cancelled) or its outline is waiting. */
  async ask(
    question: string | Blob,
    { onEvent, ...options }: AskOptions & { onEvent?: (event: TurnEvent) => void } = {},
  ): Promise<Turn> {
    const { id } = await this.submit(question, options);
    return this.follow(id, { signal: options.signal, onEvent });
  }

  /** Returns a turn once it has ended or its outline is waiting. */
  async follow(
    turnId: string,
    { onEvent, ...options }: EventOptions & { onEvent?: (event: TurnEvent) => void } = {},
  ): Promise<Turn> {
    const current = (): Promise<Turn> => this.turn(turnId, { signal: options.signal });
    for await (const event of this.events(turnId, options)) {
      onEvent?.(event);
      if (event.event === "end") return event.data;
      // The events begin at the first, so the outline may have been approved since.
      const turn = event.event === "status" && event.data.status === "waiting" ? await current() : null;
      if (turn?.status === "waiting") return turn;
    }
    return current();
  }

  /** Queues a briefing, and returns its turn at once. Its clips come with the turn's `events`. */
  brief({
    idempotencyKey,
    signal,
    ...json
  }: BriefingRequest & Pick<AskOptions, "idempotencyKey" | "signal"> = {}): Promise<Turn> {
    const headers: Record<string, string> = idempotencyKey ? { "idempotency-key": idempotencyKey } : {};
    return this.#transport.json("POST", `${this.path}/briefings`, { headers, signal, json });
  }

  events(turnId: string, options: EventOptions = {}): AsyncGenerator<TurnEvent> {
    return followEvents(this.#transport, `${this.#item("turns", turnId)}/events`, options);
  }

  turn(turnId: string, options?: CallOptions): Promise<Turn> {
    return this.#transport.json("GET", this.#item("turns", turnId), options);
  }

  turns({ signal, ...query }: TurnQuery = {}): Promise<TurnPage> {
    return this.#transport.json("GET", `${this.path}/turns`, { signal, query });
  }

  cancel(turnId: string, options?: CallOptions): Promise<Turn> {
    return this.#transport.json("POST", `${this.#item("turns", turnId)}/cancel`, {
      ...options,
      repeatable: true,
    });
  }

  /** Lets a waiting report go on, with its outline or an edited one, and returns the turn at once. */
  approvePlan(turnId: string, { outline, signal }: CallOptions & { outline?: Outline } = {}): Promise<Turn> {
    return this.#transport.json("POST", `${this.#item("turns", turnId)}/plan`, { signal, json: { outline } });
  }

  /** Runs a failed or cancelled turn again, and returns the new turn at once. */
  retry(
    turnId: string,
    { idempotencyKey, signal }: Pick<AskOptions, "idempotencyKey" | "signal"> = {},
  ): Promise<Turn> {
    const headers: Record<string, string> = idempotencyKey ? { "idempotency-key": idempotencyKey } : {};
    return this.#transport.json("POST", `${this.#item("turns", turnId)}/retry`, { headers, signal });
  }

  /** Makes an ended turn's missing clips again, and returns the turn when that has been tried. */
  respeak(turnId: string, options?: CallOptions): Promise<Turn> {
    const path = `${this.#item("turns", turnId)}/speech`;
    return this.#transport.json("POST", path, { ...options, query: { wait: true } });
  }

  /** The whole turn as one MP3. */
  async audio(turnId: string, options?: CallOptions): Promise<Blob> {
    return (await this.#transport.send("GET", `${this.#item("turns", turnId)}/audio`, options)).blob();
  }

  /**
   * Adds a file and, unless `wait` is false, returns once it has been read. A refused file throws.
   * With `replace`, it takes the place of the file of the same name, if there is one.
   */
  addDocument(
    name: string,
    file: Blob | Uint8Array,
    { replace, ...options }: ReadOptions & { replace?: boolean } = {},
  ): Promise<Document> {
    return this.#read(
      "POST",
      `${this.path}/documents`,
      { headers: RAW, file, query: { name, replace } },
      options,
    );
  }

  /** The same for a web page or a file at an address. One that is already there is fetched again. */
  addAddress(url: string, options: ReadOptions = {}): Promise<Document> {
    return this.#read("POST", `${this.path}/documents`, { json: { url } }, options);
  }

  /** The document keeps its id. A refused file throws, and leaves the document as it was. */
  replaceDocument(
    id: string,
    file: Blob | Uint8Array,
    { name, ...options }: ReadOptions & { name?: string } = {},
  ): Promise<Document> {
    return this.#read("PUT", this.#item("documents", id), { headers: RAW, file, query: { name } }, options);
  }

  /** Reads its kept file again, or fetches its address again. */
  readDocumentAgain(id: string, options: ReadOptions = {}): Promise<Document> {
    return this.#read("POST", `${this.#item("documents", id)}/read`, {}, options);
  }

  /** With `wait`, the server holds the request for a while if the document is still being read. */
  document(id: string, { wait, signal }: CallOptions & { wait?: boolean } = {}): Promise<Document> {
    return this.#transport.json("GET", this.#item("documents", id), { signal, query: { wait } });
  }

  async documents(options?: CallOptions): Promise<Document[]> {
    const path = `${this.path}/documents`;
    return (await this.#transport.json<{ documents: Document[] }>("GET", path, options)).documents;
  }

  async documentText(id: string, options?: CallOptions): Promise<string> {
    return (await this.#transport.send("GET", `${this.#item("documents", id)}/text`, options)).text();
  }

  /** The file as it was added or fetched. */
  async documentFile(id: string, options?: CallOptions): Promise<Blob> {
    return (await this.#transport.send("GET", `${this.#item("documents", id)}/file`, options)).blob();
  }

  async deleteDocument(id: string, options?: CallOptions): Promise<void> {
    await this.#transport.send("DELETE", this.#item("documents", id), options);
  }

  watch(request: WatchRequest, options?: CallOptions): Promise<Watch> {
    return this.#transport.json("POST", `${this.path}/watches`, { ...options, json: request });
  }

  async watches(options?: CallOptions): Promise<Watch[]> {
    return (await this.#transport.json<{ watches: Watch[] }>("GET", `${this.path}/watches`, options)).watches;
  }

  controlWatch(id: string, action: "pause" | "resume" | "run", options?: CallOptions): Promise<Watch> {
    return this.#transport.json("POST", `${this.#item("watches", id)}/${action}`, options);
  }

  async deleteWatch(id: string, options?: CallOptions): Promise<void> {
    await this.#transport.send("DELETE", this.#item("watches", id), options);
  }

  /** Has each ended turn sent to an address. Keep the `secret`: it is not shown again. */
  addWebhook(url: string, options?: CallOptions): Promise<NewWebhook> {
    return this.#transport.json("POST", `${this.path}/webhooks`, { ...options, json: { url } });
  }

  async webhooks(options?: CallOptions): Promise<Webhook[]> {
    return (await this.#transport.json<{ webhooks: Webhook[] }>("GET", `${this.path}/webhooks`, options))
      .webhooks;
  }

  async deleteWebhook(id: string, options?: CallOptions): Promise<void> {
    await this.#transport.send("DELETE", this.#item("webhooks", id), options);
  }

  /** Makes a secret address for the podcast feed. Any earlier one stops working. */
  async shareFeed(options?: CallOptions): Promise<string> {
    return (await this.#transport.json<{ url: string }>("POST", `${this.path}/feed-secret`, options)).url;
  }

  async revokeFeed(options?: CallOptions): Promise<void> {
    await this.#transport.send("DELETE", `${this.path}/feed-secret`, options);
  }

  export<Format extends ExportFormat>(format: Format, options?: CallOptions): Promise<Exported<Format>> {
    return this.#export(this.path, format, options);
  }

  /** One report or answer, with footnotes. */
  exportTurn<Format extends PaperFormat>(
    turnId: string,
    format: Format,
    options?: CallOptions,
  ): Promise<Exported<Format>> {
    return this.#export(this.#item("turns", turnId), format, options);
  }

  /** Starts a new topic from the state after a turn, with the documents. */
  async fork(request: ForkRequest, options?: CallOptions): Promise<ConversationClient> {
    await this.#transport.json("POST", `${this.path}/fork`, { ...options, json: request });
    return new ConversationClient(this.#transport, { user: this.name.user, topic: request.topic });
  }

  async #export<Format extends ExportFormat>(
    path: string,
    format: Format,
    options?: CallOptions,
  ): Promise<Exported<Format>> {
    const response = await this.#transport.send("GET", `${path}/export`, { ...options, query: { format } });
    return (await (format === "docx" ? response.blob() : response.text())) as Exported<Format>;
  }

  async #read(
    method: string,
    path: string,
    call: Call,
    { wait = true, signal }: ReadOptions,
  ): Promise<Document> {
    let document = await this.#transport.json<Document>(method, path, {
      ...call,
      signal,
      query: { ...call.query, wait },
    });
    while (wait && document.status === "pending") {
      document = await this.document(document.id, { wait, signal });
      if (document.error) throw new SoundcheckError(document.error, 422);
    }
    return document;
  }

  #item(collection: string, id: string): string {
    return `${this.path}/${collection}/${encodeURIComponent(id)}`;
  }
}
