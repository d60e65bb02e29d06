import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { slugOf } from "../../lib/contract/names.js";
import { navigate } from "../state/route.js";
import type { Workspace } from "../state/workspace.js";
import { Button } from "../ui/button.js";
import { FormDialog } from "../ui/form-dialog.js";
import { WebLink } from "../ui/links.js";
import { Failure } from "../ui/notice.js";
import { saveFile } from "../ui/save-file.js";
import { useAction } from "../ui/use-action.js";
import { FeedDialog } from "./feed-dialog.js";
import { Section } from "./section.js";

export function TopicActions({ workspace: { client, state } }: { workspace: Workspace }): VNode {
  const [dialog, setDialog] = useState<"feed" | "delete" | null>(null);
  const { error, run } = useAction();
  const close = (): void => setDialog(null);
  const { topic } = client.name;

  const save = (format: "md" | "json"): Promise<void> =>
    run(async () => saveFile(`${slugOf(topic)}.${format}`, new Blob([await client.export(format)])));
  const deleteTopic = (): Promise<void> => client.delete().then(() => navigate("/"));
  return (
    <Section title="This topic">
      <div class="topic-actions">
        <Button icon="feed" onClick={() => setDialog("feed")}>
          Podcast feed
        </Button>
        <Button icon="download" onClick={() => save("md")}>
          Export a report
        </Button>
        <Button icon="download" onClick={() => save("json")}>
          Export as JSON
        </Button>
        <WebLink url={state.value?.workflowUrl}>Workflow in Temporal</WebLink>
        <Button icon="trash" onClick={() => setDialog("delete")}>
          Delete topic
        </Button>
      </div>
      <Failure error={error} />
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
