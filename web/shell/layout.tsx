import "./layout.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Composer } from "../composer/composer.js";
import { DropZone } from "../composer/drop-zone.js";
import { Uploads } from "../composer/uploads.js";
import { Notebook } from "../notebook/notebook.js";
import { PlayerBar } from "../player/player-bar.js";
import { workspace } from "../state/open.js";
import { reachable, status, statusProblem } from "../state/session.js";
import { ThreadView } from "../turn/thread-view.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { Brand } from "./brand.js";
import { Sidebar } from "./sidebar.js";
import { Welcome } from "./welcome.js";

/** Three columns where they fit. A side column that does not fit opens as a sheet. */
export function Layout(): VNode {
  const open = workspace.value;
  const fitsSidebar = useMedia("(min-width: 60rem)");
  const fitsNotebook = useMedia("(min-width: 78rem)");
  const [sheet, setSheet] = useState<"topics" | "notebook" | null>(null);
  const closeSheet = (): void => setSheet(null);
  useEffect(closeSheet, [open, open?.outbox.unsent.value.at(-1)?.key]);

  const notebook = open && <Notebook key={open} workspace={open} />;
  return (
    <div class="layout">
      <a class="skip-link" href="#question">
        Skip to the question box
      </a>
      {fitsSidebar && (
        <div class="side start">
          <Sidebar />
        </div>
      )}
      <main>
        <div class="top-bar">
          {!fitsSidebar && <Button icon="menu" label="Topics" onClick={() => setSheet("topics")} />}
          {open ? <h1 dir="auto">{open.client.name.topic}</h1> : !fitsSidebar && <Brand />}
          {open && !fitsNotebook && (
            <Button icon="notebook" label="Notebook" onClick={() => setSheet("notebook")} />
          )}
        </div>
        <div class="column content">{open ? <ThreadView key={open} workspace={open} /> : <Welcome />}</div>
        <div class="column dock">
          <Health />
          {open && <Uploads list={open.documents} />}
          <PlayerBar />
          <Composer />
        </div>
      </main>
      {notebook && fitsNotebook && (
        <aside class="side end" aria-label="Notebook">
          {notebook}
        </aside>
      )}
      {sheet && (
        <Dialog
          title={sheet === "topics" ? "Menu" : "Notebook"}
          edge={sheet === "topics" ? "start" : "end"}
          onClose={closeSheet}
        >
          {sheet === "topics" ? <Sidebar /> : notebook}
        </Dialog>
      )}
      <DropZone />
    </div>
  );
}

/** Says why nothing is moving, when that is so. */
function Health(): VNode | null {
  const trouble = currentTrouble();
  return trouble ? <Notice tone="warning" text={trouble} urgent /> : null;
}

function currentTrouble(): string | null {
  if (!reachable.value) return "The connection is lost. The page will catch up when it is back.";
  if (statusProblem.value) return statusProblem.value;
  if (status.value?.workers === 0) return "No worker is running. Questions will wait until one starts.";
  const state = workspace.value?.state.value;
  return state?.health === "stuck" ? (state.healthDetail ?? "This conversation's workflow is stuck.") : null;
}

function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    media.onchange = () => setMatches(media.matches);
    return () => {
      media.onchange = null;
    };
  }, [query]);
  return matches;
}
