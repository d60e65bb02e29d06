import type { CheckRequest, CheckResult } from "../lib/contract/checks.js";
import type { TopicPage, UserPage } from "../lib/contract/conversation.js";
import type { Status } from "../lib/contract/status.js";
import type { Clip } from "../lib/contract/turn.js";
import type { UserUsage } from "../lib/contract/usage.js";
import { ConversationClient } from "./conversation.js";
import { type CallOptions, type ClientOptions, Transport } from "./transport.js";

export type { CheckRequest, CheckResult, TopicCheckResult } from "../lib/contract/checks.js";
export type { Conversation, Topic, TopicPage, UserPage } from "../lib/contract/conversation.js";
export type { Document } from "../lib/contract/document.js";
export type { EventData, EventName, TurnEvent } from "../lib/contract/events.js";
export type { ConversationExport, ExportFormat, PaperFormat } from "../lib/contract/export.js";
export type {
  BriefingRequest,
  ForkRequest,
  Outline,
  ReportOptions,
  SearchOptions,
} from "../lib/contract/requests.js";
export type { Research, Source } from "../lib/contract/research.js";
export type { ProviderInfo, Status } from "../lib/contract/status.js";
export type {
  Chapter,
  Clip,
  Round,
  ScriptLine,
  Speaker,
  Step,
  Turn,
  TurnPage,
  Usage,
} from "../lib/contract/turn.js";
export type { TurnStatus } from "../lib/contract/turn-status.js";
export type { UserUsage } from "../lib/contract/usage.js";
export type { Claim, Gap, Validation, Verdict } from "../lib/contract/validation.js";
export type { Changes, Watch, WatchRequest } from "../lib/contract/watch.js";
export type { NewWebhook, Webhook, WebhookEvent } from "../lib/contract/webhook.js";
export type { AskOptions, ConversationClient, Exported, ReadOptions, TurnQuery } from "./conversation.js";
export { SoundcheckError } from "./error.js";
export type { EventOptions } from "./events.js";
export type { CallOptions, ClientOptions } from "./transport.js";

export interface PageQuery extends CallOptions {
  limit?: number;
  after?: string;
}

/** The typed client of Soundcheck's HTTP API, for Node and browsers. */
export class Soundcheck {
  readonly #transport: Transport;

  constructor(options: ClientOptions = {}) {
    this.#transport = new Transport(options);
  }

  get url(): string {
    return this.#transport.url;
  }

  conversation(user: string, topic: string): ConversationClient {
    return new ConversationClient(this.#transport, { user, topic });
  }

  status(options?: CallOptions): Promise<Status> {
    return this.#transport.json("GET", "/v1/status", options);
  }

  users({ signal, ...query }: PageQuery = {}): Promise<UserPage> {
    return this.#transport.json("GET", "/v1/users", { signal, query });
  }

  topics(user: string, { signal, ...query }: PageQuery = {}): Promise<TopicPage> {
    return this.#transport.json("GET", `/v1/users/${encodeURIComponent(user)}/topics`, { signal, query });
  }

  usage(user: string, options?: CallOptions): Promise<UserUsage> {
    return this.#transport.json("GET", `/v1/users/${encodeURIComponent(user)}/usage`, options);
  }

  /** Runs the validator alone, on any claims, or a whole text, and any evidence. */
  check(request: CheckRequest, options?: CallOptions): Promise<CheckResult> {
    return this.#transport.json("POST", "/v1/checks", { ...options, json: request });
  }

  async clipAudio(clip: Pick<Clip, "url">, options?: CallOptions): Promise<Blob> {
    return (await this.#transport.send("GET", clip.url, options)).blob();
  }
}
