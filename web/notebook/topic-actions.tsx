import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { slugOf } from "../../lib/contract/names.js";
import { navigate } from "../state/route.js";
import type { Workspace } from "../state/workspace.js";
import { Button } from "../ui/button.js";
import { DownloadDialog } from "../ui/download-dialog.js";
import { FormDialog } from "../ui/form-dialog.js";
import { WebLink } from "../ui/links.js";
import { FeedDialog } from "./feed-dialog.js";
import { Section } from "./section.js";

export function TopicActions({ workspace: { client, state } }: { workspace: Workspace }): VNode {
  const [dialog, setDialog] = useState<"feed" | "download" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  const { topic } = client.name;

  const deleteTopic = (): Promise<void> => client.delete().then(() => navigate("/"));
  return (
    <Section title="This topic">
      <div class="topic-actions">
        <Button icon="feed" onClick={() => setDialog("feed")}>
          Podcast feed
        </Button>
        <Button icon="download" onClick={() => setDialog("download")}>
          Export
        </Button>
        <WebLink url={state.value?.workflowUrl}>Workflow in Temporal</WebLink>
        <Button icon="trash" onClick={() => setDialog("delete")}>
          Delete topic
        </Button>
      </div>
      {dialog === "download" && (
        <DownloadDialog
          title="Export this topic"
          name={slugOf(topic)}
          formats={["docx", "html", "md", "json"]}
          load={(format) => client.export(format)}
          onClose={close}
        />
      )}
      {dialog === "feed" && <FeedDialog client={client} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog
          title="Delete this topic?"
          action="Delete"
          destructive
          onSubmit={deleteTopic}
          onClose={close}
        >
          <p class="muted">
            “<bdi>{topic}</bdi>” goes for good, with its answers, audio, files and watches.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}
