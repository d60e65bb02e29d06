import { signal } from "@preact/signals";
import type { ConversationClient, TopicCheckResult } from "../../client/index.js";
import { conversationKey } from "../../lib/contract/names.js";
import { tokenUser } from "./session.js";
import { storedSignal } from "./stored.js";

/** A text of the user's own, and its check against the topic's documents. The text outlives a reload. */
export class DraftCheck {
  readonly isOpen = signal(false);
  readonly text;
  readonly result = signal<(TopicCheckResult & { text: string }) | null>(null);

  constructor(
    private readonly client: ConversationClient,
    private readonly closed: AbortSignal,
  ) {
    this.text = storedSignal(
      `draft.${tokenUser.value}.${conversationKey(client.name)}`,
      "",
      "sessionStorage",
    );
  }

  async run(): Promise<void> {
    const text = this.text.value;
    this.result.value = { ...(await this.client.check(text, { signal: this.closed })), text };
  }
}
