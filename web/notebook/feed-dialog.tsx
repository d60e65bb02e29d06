import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ConversationClient } from "../../client/index.js";
import { status } from "../state/session.js";
import { Button } from "../ui/button.js";
import { CopyButton } from "../ui/copy-button.js";
import { Dialog } from "../ui/dialog.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";

export function FeedDialog({ client, onClose }: { client: ConversationClient; onClose(): void }): VNode {
  return (
    <Dialog title="Podcast feed" onClose={onClose}>
      <p class="muted">
        Each answer becomes an episode in your podcast app, with its score and sources as notes.
      </p>
      {status.value?.authentication ? (
        <SecretFeed client={client} />
      ) : (
        <FeedAddress url={`${client.path}/feed.xml`} />
      )}
    </Dialog>
  );
}

/** Podcast apps send no token, so the address is the key. The server shows it once. */
function SecretFeed({ client }: { client: ConversationClient }): VNode {
  const [secret, setSecret] = useState<{ url: string } | "revoked" | null>(null);
  const { busy, error, run } = useAction();
  const share = async (): Promise<void> => setSecret({ url: await client.shareFeed() });
  const revoke = (): Promise<void> => client.revokeFeed().then(() => setSecret("revoked"));
  return (
    <>
      <p class="muted" role="status">
        {secret === "revoked"
          ? "The feed now has no secret address."
          : "Anyone with the secret address can hear this topic, and nothing else. A new address ends the old one."}
      </p>
      {secret && secret !== "revoked" && <FeedAddress url={secret.url} />}
      <Failure error={error} />
      <div class="dialog-actions">
        <Button unavailable={busy} onClick={() => run(revoke)}>
          Revoke
        </Button>
        <Button look="primary" unavailable={busy} onClick={() => run(share)}>
          Make a secret address
        </Button>
      </div>
    </>
  );
}

function FeedAddress({ url }: { url: string }): VNode {
  const { href } = new URL(url, location.origin);
  return (
    <div class="feed-address">
      <label class="field">
        Feed address
        <input value={href} readOnly onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton text={() => href} />
    </div>
  );
}
