import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Research, Turn } from "../../client/index.js";
import { slugOf } from "../../lib/contract/names.js";
import { addressOf } from "../state/address.js";
import { navigate } from "../state/route.js";
import type { Workspace } from "../state/workspace.js";
import { placeOf } from "../text/sources.js";
import { Button } from "../ui/button.js";
import { CopyButton } from "../ui/copy-button.js";
import { NameDialog } from "../ui/name-dialog.js";
import { Failure } from "../ui/notice.js";
import { saveFile } from "../ui/save-file.js";
import { useAction } from "../ui/use-action.js";
import { Transcript } from "./transcript.js";

export function TurnActions({ turn, workspace: { client } }: { turn: Turn; workspace: Workspace }): VNode {
  const [showsTranscript, setShowsTranscript] = useState(false);
  const [forking, setForking] = useState(false);
  const { busy, error, run } = useAction();
  const [isSpoken, isDone] = [turn.audio.length > 0, turn.status === "done"];

  const download = async (): Promise<void> =>
    saveFile(`${slugOf(client.name.topic)}-${turn.number}.mp3`, await client.audio(turn.id));
  const fork = async (topic: string): Promise<void> =>
    navigate(addressOf((await client.fork({ topic, afterTurn: turn.number })).name));
  return (
    <>
      <div class="turn-actions">
        {isSpoken && (
          <Button
            icon="transcript"
            expanded={showsTranscript}
            onClick={() => setShowsTranscript(!showsTranscript)}
          >
            Transcript
          </Button>
        )}
        {turn.research && isDone && <CopyButton text={withSources(turn.research)} />}
        {isSpoken && isDone && (
          <Button icon="download" unavailable={busy} onClick={() => run(download)}>
            MP3
          </Button>
        )}
        {isDone && (
          <Button icon="fork" onClick={() => setForking(true)}>
            Fork
          </Button>
        )}
      </div>
      <Failure error={error} />
      {showsTranscript && <Transcript turn={turn} />}
      {forking && (
        <NameDialog
          title="Fork from here"
          label="New topic"
          action="Fork"
          onName={fork}
          onClose={() => setForking(false)}
        >
          <p class="muted">
            The new topic takes the documents and the conversation up to question {turn.number}. This one
            stays as it is.
          </p>
        </NameDialog>
      )}
    </>
  );
}

function withSources({ answer, sources }: Research): string {
  const references = sources.map(
    (source) => `[${source.n}] ${source.title}, ${source.url ?? placeOf(source)}`,
  );
  return [answer, "", ...references].join("\n").trim();
}
