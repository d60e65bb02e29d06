import type { VNode } from "preact";
import { switchUser } from "../state/route.js";
import { connect } from "../state/session.js";
import { Button } from "../ui/button.js";
import { NameDialog } from "../ui/name-dialog.js";
import { usePages } from "./use-pages.js";

export function UserDialog({ onClose }: { onClose(): void }): VNode {
  const { items, showMore } = usePages(
    (after) =>
      connect()
        .users({ after })
        .then(({ users, next }) => ({ items: users, next })),
    [],
  );
  const pick = (name: string): void => {
    switchUser(name);
    onClose();
  };
  return (
    <NameDialog title="Who is asking?" label="Name" action="Continue" onName={switchUser} onClose={onClose}>
      <p class="muted">Each user has their own topics.</p>
      <div class="choices">
        {items.map(({ name }) => (
          <Button key={name} look="outlined" onClick={() => pick(name)}>
            <bdi>{name}</bdi>
          </Button>
        ))}
        {showMore && <Button onClick={showMore}>Show more</Button>}
      </div>
    </NameDialog>
  );
}
