import { signal } from "@preact/signals";
import pLimit from "p-limit";
import {
  type ConversationClient,
  type SearchOptions,
  SoundcheckError,
  type Turn,
} from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import { hasStatus, messageOf } from "./errors.js";

export interface Unsent {
  /** The idempotency key: however often the question is sent, it makes one turn. */
  key: string;
  question: string | Blob;
  options: SearchOptions | Promise<SearchOptions>;
  failure?: { message: string; temporary: boolean };
}

/** Questions on their way to the server, in the order asked. One that fails stays until it is dismissed. */
export class Outbox {
  readonly unsent = signal<Unsent[]>([]);
  readonly #inOrder = pLimit(1);

  constructor(
    private readonly client: ConversationClient,
    private readonly onAccepted: (turn: Turn) => void,
  ) {}

  add(question: string | Blob, options: Unsent["options"]): Promise<void> {
    // `randomUUID` is missing from pages served over plain HTTP.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.unsent.value = this.unsent.value.filter(({ failure }) => !failure || failure.temporary);
    return this.send({ key, question, options });
  }

  async send(item: Unsent): Promise<void> {
    this.dismiss(item);
    this.unsent.value = [...this.unsent.value, { ...item, failure: undefined }];
    try {
      this.onAccepted(await this.#inOrder(() => this.#submit(item)));
      this.dismiss(item);
    } catch (error) {
      const failure = {
        message: messageOf(error),
        temporary: error instanceof SoundcheckError && error.temporary,
      };
      this.unsent.value = this.unsent.value.map((other) =>
        other.key === item.key ? { ...item, failure } : other,
      );
    }
  }

  dismiss({ key }: Unsent): void {
    this.unsent.value = this.unsent.value.filter((other) => other.key !== key);
  }

  async #submit({ key, question, options }: Unsent): Promise<Turn> {
    const request = { ...(await options), idempotencyKey: key };
    // A limit is worth telling at once; an outage is worth waiting out.
    return retrying(() => this.client.submit(question, request), {
      unless: (error) => hasStatus(error, 429),
    });
  }
}
