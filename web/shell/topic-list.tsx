import type { VNode } from "preact";
import { conversationKey } from "../../lib/contract/names.js";
import { addressOf } from "../state/address.js";
import { workspace } from "../state/open.js";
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
    [open, open?.revision.value],
  );
  const openId = open && conversationKey(open.client.name);
  const isUnlisted = openId && !items.some(({ id }) => id === openId);
  const topics = isUnlisted ? [{ id: openId, name: open.client.name.topic, turnCount: 0 }, ...items] : items;
  return (
    <div class="topic-list">
      <h2 class="label">Topics</h2>
      {topics.length === 0 && <p class="hint">Your first question starts one.</p>}
      <ul>
        {topics.map(({ id, name, turnCount }) => (
          <li key={id}>
            <PageLink to={addressOf({ user, topic: name })} current={id === openId}>
              <bdi title={name}>{name}</bdi>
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
