import "./sidebar.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { addressOf } from "../state/address.js";
import { outbox } from "../state/outbox.js";
import { navigate, user } from "../state/route.js";
import { signOut, status } from "../state/session.js";
import { storedSignal } from "../state/stored.js";
import { Button } from "../ui/button.js";
import { PageLink } from "../ui/links.js";
import { NameDialog } from "../ui/name-dialog.js";
import { Brand } from "./brand.js";
import { TopicList } from "./topic-list.js";
import { Usage } from "./usage.js";
import { UserDialog } from "./user-dialog.js";

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

const theme = storedSignal<keyof typeof NEXT_THEME>("theme", "system");
theme.subscribe((name) => document.documentElement.setAttribute("data-theme", name));

export function Sidebar(): VNode {
  const [dialog, setDialog] = useState<"topic" | "user" | null>(null);
  const close = (): void => setDialog(null);
  const begin = (topic: string): void => navigate(addressOf({ user: user.value, topic }));
  const name = <bdi class="user-name">{user.value}</bdi>;
  return (
    <nav class="sidebar" aria-label="Topics">
      <PageLink to="/" class="home-link">
        <Brand />
      </PageLink>
      <Button icon="add" look="outlined" onClick={() => setDialog("topic")}>
        New topic
      </Button>
      <TopicList key={user.value} user={user.value} />
      <Usage key={`usage ${user.value}`} user={user.value} />
      <div class="sidebar-foot">
        {status.value?.user ? (
          name
        ) : (
          <Button icon="user" label={`${user.value}: change user`} onClick={() => setDialog("user")}>
            {name}
          </Button>
        )}
        <span class="spacer" />
        <ThemeButton />
        {status.value?.authentication && (
          <Button icon="leave" label="Sign out" onClick={() => outbox.clear().then(signOut)} />
        )}
      </div>
      {dialog === "topic" && (
        <NameDialog title="New topic" label="Name" action="Create" onName={begin} onClose={close} />
      )}
      {dialog === "user" && <UserDialog onClose={close} />}
    </nav>
  );
}

function ThemeButton(): VNode {
  const next = NEXT_THEME[theme.value];
  const change = (): void => {
    theme.value = next;
  };
  return <Button icon="theme" label={`Theme: ${theme.value}. Change to ${next}`} onClick={change} />;
}
