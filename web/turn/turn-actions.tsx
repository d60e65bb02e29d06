import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Research, Turn, Validation } from "../../client/index.js";
import { slugOf } from "../../lib/contract/names.js";
import { addressOf } from "../state/address.js";
import { navigate } from "../state/route.js";
import type { Workspace } from "../state/workspace.js";
import { withVerdicts } from "../text/copied.js";
import { outcomeOf } from "../text/words.js";
import { Button } from "../ui/button.js";
import { CopyButton } from "../ui/copy-button.js";
import { DownloadDialog } from "../ui/download-dialog.js";
import { NameDialog } from "../ui/name-dialog.js";
import { Failure } from "../ui/notice.js";
import { saveFile } from "../ui/save-file.js";
import { useAction } from "../ui/use-action.js";
import { Transcript } from "./transcript.js";

export function TurnActions({ turn, workspace }: { turn: Turn; workspace: Workspace }): VNode {
  const { client } = workspace;
  const [showsTranscript, setShowsTranscript] = useState(false);
  const [dialog, setDialog] = useState<"fork" | "download" | null>(null);
  const close = (): void => setDialog(null);
  const { research, validation } = turn;
  const fileName = `${slugOf(client.name.topic)}-${turn.number}`;
  const { busy, error, run } = useAction();
  const [isSpoken, isDone] = [turn.audio.length > 0, turn.status === "done"];

  const download = async (): Promise<void> => saveFile(`${fileName}.mp3`, await client.audio(turn.id));
  const fork = async (topic: string): Promise<void> =>
    navigate(addressOf((await client.fork({ topic, afterTurn: turn.number })).name));
  return (
    <>
      <div class="turn-actions">
        {isSpoken && turn.askedBy !== "briefing" && (
          <Button
            icon="transcript"
            expanded={showsTranscript}
            onClick={() => setShowsTranscript(!showsTranscript)}
          >
            Transcript
          </Button>
        )}
        {research && isDone && <CopyButton text={() => copyOf(research, validation)} />}
        {research && isDone && (
          <Button icon="document" onClick={() => setDialog("download")}>
            Download
          </Button>
        )}
        {isSpoken && isDone && (
          <Button icon="download" unavailable={busy} onClick={() => run(download)}>
            MP3
          </Button>
        )}
        {isDone && (
          <Button icon="fork" onClick={() => setDialog("fork")}>
            Fork
          </Button>
        )}
      </div>
      <Failure error={error} />
      {showsTranscript && <Transcript turn={turn} workspace={workspace} />}
      {dialog === "download" && (
        <DownloadDialog
          title={turn.depth === "deep" ? "Download this report" : "Download this answer"}
          name={fileName}
          formats={["docx", "html", "md"]}
          load={(format) => client.exportTurn(turn.id, format)}
          onClose={close}
        />
      )}
      {dialog === "fork" && (
        <NameDialog title="Fork from here" label="New topic" action="Fork" onName={fork} onClose={close}>
          <p class="muted">
            The new topic takes the documents and the conversation up to question {turn.number}. This one
            stays as it is.
          </p>
        </NameDialog>
      )}
    </>
  );
}

function copyOf({ answer, sources }: Research, validation: Validation | null): string {
  const outcome =
    validation && !validation.nothingToCheck
      ? `${outcomeOf(validation).title}, ${validation.score} out of 100`
      : null;
  return withVerdicts({ text: answer, claims: validation?.claims ?? [], sources, outcome });
}
