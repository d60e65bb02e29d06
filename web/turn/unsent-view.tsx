import type { VNode } from "preact";
import { outbox, type Unsent } from "../state/outbox.js";
import type { Workspace } from "../state/workspace.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { Progress } from "./progress.js";
import { Question } from "./question.js";

export function UnsentView({ unsent, workspace }: { unsent: Unsent; workspace: Workspace }): VNode {
  const { question, failure } = unsent;
  const awaited = workspace.documents.uploads.value.find(
    ({ refusal, addedBeside }) => !refusal && !addedBeside,
  );
  return (
    <article class="turn">
      <Question
        text={typeof question === "string" ? question : ""}
        caption={failure ? "Not sent" : "New question"}
      />
      {failure ? (
        <Notice tone="error" text={failure.message} urgent>
          {failure.next !== "discard" && (
            <Button icon="retry" look="outlined" onClick={() => workspace.sendAgain(unsent)}>
              Send again
            </Button>
          )}
          <Button onClick={() => outbox.dismiss(unsent)}>Discard</Button>
        </Notice>
      ) : (
        <Progress message={awaited ? `Waiting for ${awaited.file.name}…` : "Sending…"} />
      )}
    </article>
  );
}
