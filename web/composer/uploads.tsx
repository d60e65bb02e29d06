import "./uploads.css";
import type { VNode } from "preact";
import type { DocumentList, Upload } from "../state/documents.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";

export function Uploads({ list }: { list: DocumentList }): VNode {
  return (
    <ul class="uploads" aria-label="Uploads">
      {list.uploads.value.map((upload) => (
        <li key={upload.file}>
          <UploadState upload={upload} list={list} />
        </li>
      ))}
    </ul>
  );
}

function UploadState({ upload, list }: { upload: Upload; list: DocumentList }): VNode {
  const { file, sent, refusal, addedBeside } = upload;
  if (refusal) {
    return (
      <Notice tone="error" text={`${file.name} was not added. ${refusal}`} urgent>
        <Button icon="close" label="Dismiss" onClick={() => list.dismiss(file)} />
      </Notice>
    );
  }
  const older = addedBeside?.nameTakenBy;
  if (older) {
    return (
      <Notice
        tone="warning"
        text={`This topic already had a file named ${file.name}. Answers will cite both.`}
        urgent
      >
        <Button look="outlined" onClick={() => list.add(file, older)}>
          Replace the older
        </Button>
        <Button onClick={() => list.dismiss(file)}>Keep both</Button>
      </Notice>
    );
  }
  return (
    <div class="upload">
      <Icon name="document" />
      <bdi class="clamped" title={file.name}>
        {file.name}
      </bdi>
      <span class="muted">{sent < 1 ? `${Math.floor(sent * 100)}%` : "Reading…"}</span>
      <progress aria-label={`Adding ${file.name}`} value={sent} />
    </div>
  );
}
