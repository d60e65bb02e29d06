import "./uploads.css";
import type { VNode } from "preact";
import type { DocumentList } from "../state/documents.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";

export function Uploads({ list }: { list: DocumentList }): VNode {
  return (
    <ul class="uploads" aria-label="Uploads">
      {list.uploads.value.map(({ file, sent, refusal }) => (
        <li key={file}>
          {refusal ? (
            <Notice tone="error" text={`${file.name} was not added. ${refusal}`} urgent>
              <Button icon="close" label="Dismiss" onClick={() => list.dismiss(file)} />
            </Notice>
          ) : (
            <div class="upload">
              <Icon name="document" />
              <bdi>{file.name}</bdi>
              <span class="muted">{sent < 1 ? `${Math.floor(sent * 100)}%` : "Reading…"}</span>
              <progress aria-label={`Adding ${file.name}`} value={sent} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
