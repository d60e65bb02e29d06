import type { VNode } from "preact";
import { conversationKey, slugOf } from "../../lib/contract/names.js";
import { addressOf } from "../state/address.js";
import { workspace } from "../state/open.js";
import { outbox } from "../state/outbox.js";
import { connect } from "../state/session.js";
import { Button } from "../ui/button.js";
import { PageLink } from "../ui/links.js";
import { usePages } from "./use-pages.js";

export function TopicList({ user }: { user: string }): VNode {
  const open = workspace.value;
  const { items, showMore } = usePages(
    (after) =>
      connect()
        .topics(user, { after })
        .then(({ topics, next }) => ({ items: topics, next })),
    [open, open?.revision.value, outbox.unsent.value.length],
  );
  const openId = open && conversationKey(open.client.name);
  // The server knows nothing yet of a topic that was just opened, or whose first question is not sent.
  const waiting = outbox.unsent.value
    .map(({ name }) => name)
    .filter((name) => slugOf(name.user) === slugOf(user));
  const own = new Map(
    [...(open ? [open.client.name] : []), ...waiting].map((name) => [conversationKey(name), name.topic]),
  );
  const unlisted = [...own].filter(([id]) => !items.some((item) => item.id === id));
  const topics = [...unlisted.map(([id, name]) => ({ id, name, turnCount: 0 })), ...items];
  const waits = (id: string): boolean => waiting.some((name) => conversationKey(name) === id);
  return (
    <div class="topic-list">
      <h2 class="label">Topics</h2>
      {topics.length === 0 && <p class="hint">Your first question starts one.</p>}
      <ul>
        {topics.map(({ id, name, turnCount }) => (
          <li key={id}>
            <PageLink to={addressOf({ user, topic: name })} current={id === openId}>
              <bdi title={name}>{name}</bdi>
              {waits(id) && id !== openId && <span class="hint unsent">Not sent</span>}
              {turnCount > 0 && (
                <span class="hint">
                  <span class="visually-hidden">Questions: </span>
                  {turnCount}
                </span>
              )}
            </PageLink>
          </li>
        ))}
      </ul>
      {showMore && <Button onClick={showMore}>Show more</Button>}
    </div>
  );
}
