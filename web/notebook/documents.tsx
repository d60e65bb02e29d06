import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Document } from "../../client/index.js";
import type { DocumentList } from "../state/documents.js";
import { count, dotted, formatBytes } from "../text/format.js";
import { webAddress } from "../text/sources.js";
import { Button } from "../ui/button.js";
import { FileButton } from "../ui/file-button.js";
import { FormDialog } from "../ui/form-dialog.js";
import { Icon } from "../ui/icon.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { Section } from "./section.js";

export function Documents({ list }: { list: DocumentList }): VNode {
  const [isAddingAddress, setAddingAddress] = useState(false);
  const documents = list.all.value;
  const actions = (
    <div class="notebook-actions">
      <Button icon="web" label="Add a web address to this topic" onClick={() => setAddingAddress(true)} />
      <FileButton icon="add" label="Add files to this topic" />
    </div>
  );
  return (
    <Section title="Files" action={actions}>
      {documents.length === 0 && (
        <p class="hint">Drop files anywhere on the page, or add an address, and answers can cite them.</p>
      )}
      <ul class="items">
        {documents.map((document) => (
          <Item key={document.id} document={document} list={list} />
        ))}
      </ul>
      {isAddingAddress && (
        <FormDialog
          title="Add a web address"
          action="Add"
          onSubmit={(field) => list.addAddress(field("url"))}
          onClose={() => setAddingAddress(false)}
        >
          <label class="field">
            Address of a page or file
            <input name="url" type="url" placeholder="https://" autocomplete="off" required />
          </label>
        </FormDialog>
      )}
    </Section>
  );
}

function Item({ document, list }: { document: Document; list: DocumentList }): VNode {
  const { busy, error, run } = useAction();
  const { id, title, status, url, fileType } = document;
  return (
    <li class="item">
      <Icon name={status === "failed" ? "alert" : url ? "web" : "document"} />
      <div>
        <p class="clamped" dir="auto" title={title}>
          {title}
        </p>
        <p class="hint">{describe(document)}</p>
        {error !== document.error && <Failure error={error} />}
        <div class="item-actions">
          {fileType && !url && (
            <Button icon="link" label={`Open ${title}`} onClick={() => run(() => list.open(document))} />
          )}
          {!url && (
            <FileButton icon="attach" label={`Replace ${title}`} onFile={(file) => list.add(file, id)} />
          )}
          {(fileType || url) && (
            <Button
              icon="retry"
              label={`${url ? "Fetch" : "Read"} ${title} again`}
              unavailable={busy}
              onClick={() => run(() => list.readAgain(document))}
            />
          )}
        </div>
      </div>
      <Button icon="trash" label={`Remove ${title}`} onClick={() => run(() => list.remove(document))} />
    </li>
  );
}

function describe({ status, error, url, fetchedAt, bytes, pages, passages, warnings }: Document): string {
  if (status === "pending") return "Reading…";
  if (status === "failed") return `Not added. ${error ?? ""}`;
  return dotted(
    fetchedAt ? `${webAddress(url)?.hostname}, fetched ${fetchedAt.slice(0, 10)}` : formatBytes(bytes),
    pages ? count(pages, "page") : count(passages ?? 0, "passage"),
    ...warnings,
    error && `Its earlier text stays. ${error}`,
  );
}
