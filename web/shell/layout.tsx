import "./layout.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Composer } from "../composer/composer.js";
import { DropZone } from "../composer/drop-zone.js";
import { Uploads } from "../composer/uploads.js";
import { CheckView } from "../draft/check-view.js";
import { Evidence } from "../evidence/evidence.js";
import { Notebook } from "../notebook/notebook.js";
import { PlayerBar } from "../player/player-bar.js";
import { workspace } from "../state/open.js";
import { reachable, status, statusProblem } from "../state/session.js";
import type { Workspace } from "../state/workspace.js";
import { ThreadView } from "../turn/thread-view.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { Brand } from "./brand.js";
import { Sidebar } from "./sidebar.js";
import { Welcome } from "./welcome.js";

/** Three columns where they fit. One that does not, or that makes way for the evidence, opens as a sheet. */
export function Layout(): VNode {
  const open = workspace.value;
  const inspection = open?.inspected.value;
  const fitsEvidence = useMedia("(min-width: 60rem)");
  const hasPanel = Boolean(inspection) && fitsEvidence;
  const fitsSidebar = useMedia(hasPanel ? "(min-width: 104rem)" : "(min-width: 60rem)");
  const fitsNotebook = useMedia("(min-width: 78rem)") && !hasPanel;
  const isChecking = open?.draft.isOpen.value;
  const [sheet, setSheet] = useState<"topics" | "notebook" | null>(null);
  const closeSheet = (): void => setSheet(null);
  useEffect(closeSheet, [open, open?.unsent.value.at(-1)?.key, open?.lastBegun.value]);

  const View = isChecking ? CheckView : ThreadView;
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
          {open && <DraftToggle workspace={open} />}
          {open && !fitsNotebook && (
            <Button icon="notebook" label="Notebook" onClick={() => setSheet("notebook")} />
          )}
        </div>
        <div class="column content">{open ? <View key={open} workspace={open} /> : <Welcome />}</div>
        <div class="column dock">
          <Health />
          {open && <Uploads list={open.documents} />}
          <PlayerBar />
          {!isChecking && <Composer />}
        </div>
      </main>
      {notebook && fitsNotebook && (
        <aside class="side end" aria-label="Notebook">
          {notebook}
        </aside>
      )}
      {open && inspection && <Evidence inspection={inspection} workspace={open} isBeside={fitsEvidence} />}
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

function DraftToggle({ workspace }: { workspace: Workspace }): VNode {
  const { isOpen } = workspace.draft;
  const toggle = (): void => {
    isOpen.value = !isOpen.value;
    workspace.inspect(null);
  };
  const label = isOpen.value ? "Back to questions" : "Check a draft";
  return (
    <Button icon={isOpen.value ? "back" : "edit"} label={label} onClick={toggle}>
      <span class="wide-only">{label}</span>
    </Button>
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
  const [, setChanges] = useState(0);
  useEffect(() => {
    const media = matchMedia(query);
    media.onchange = () => setChanges((changes) => changes + 1);
    return () => {
      media.onchange = null;
    };
  }, [query]);
  return matchMedia(query).matches;
}
