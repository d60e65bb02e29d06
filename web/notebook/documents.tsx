import type { VNode } from "preact";
import type { Document } from "../../client/index.js";
import type { DocumentList } from "../state/documents.js";
import { count, dotted, formatBytes } from "../text/format.js";
import { Button } from "../ui/button.js";
import { FileButton } from "../ui/file-button.js";
import { Icon } from "../ui/icon.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { Section } from "./section.js";

export function Documents({ list }: { list: DocumentList }): VNode {
  const { error, run } = useAction();
  const documents = list.all.value;
  return (
    <Section title="Files" action={<FileButton icon="add" label="Add files to this topic" />}>
      {documents.length === 0 && (
        <p class="hint">Drop files anywhere on the page, and answers can cite them.</p>
      )}
      <ul class="items">
        {documents.map((document) => (
          <li key={document.id} class="item">
            <Icon name={document.status === "failed" ? "alert" : "document"} />
            <div>
              <p dir="auto">{document.name}</p>
              <p class="hint">{describe(document)}</p>
            </div>
            <Button
              icon="trash"
              label={`Remove ${document.name}`}
              onClick={() => run(() => list.remove(document))}
            />
          </li>
        ))}
      </ul>
      <Failure error={error} />
    </Section>
  );
}

function describe({ status, error, bytes, pages, passages, warnings }: Document): string {
  if (status === "pending") return "Reading…";
  if (status === "failed") return `Not added. ${error ?? ""}`;
  return dotted(
    formatBytes(bytes),
    pages ? count(pages, "page") : count(passages ?? 0, "passage"),
    ...warnings,
  );
}
