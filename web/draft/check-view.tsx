import "./check-view.css";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { TopicCheckResult } from "../../client/index.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { CheckCard } from "../evidence/check.js";
import type { OnFocus } from "../state/inspection.js";
import type { Workspace } from "../state/workspace.js";
import { withVerdicts } from "../text/copied.js";
import { count } from "../text/format.js";
import { outcomeOfText, tallyOf } from "../text/words.js";
import { Progress } from "../turn/progress.js";
import { Prose } from "../turn/prose.js";
import { Button } from "../ui/button.js";
import { CopyButton } from "../ui/copy-button.js";
import { FileButton } from "../ui/file-button.js";
import { Failure, Notice } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";

const LINK = /\[([^[\]]+)\]\([^()\s]+\)/g;

/** A text of the user's own, marked claim by claim against the topic's documents. */
export function CheckView({ workspace }: { workspace: Workspace }): VNode {
  const result = workspace.draft.result.value;
  useEffect(() => scrollTo(0, 0), [result]);
  return (
    <article class="turn draft-check">
      <header class="question">
        <h2>Check a draft</h2>
      </header>
      {result ? <Marked result={result} workspace={workspace} /> : <Editor workspace={workspace} />}
      <p class="visually-hidden" role="status">
        {result && `The draft is checked. ${tallyOf(result.claims)}.`}
      </p>
    </article>
  );
}

function Editor({ workspace: { draft, documents } }: { workspace: Workspace }): VNode {
  const { busy, error, run } = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  const text = draft.text.value;
  const excess = text.length - LIMITS.checkTextCharacters;
  const files = documents.all.value.filter(({ status }) => status !== "failed").length;
  const hasFiles = files + documents.uploads.value.length > 0;

  const check = (event: Event): void => {
    event.preventDefault();
    void run(() => documents.uploaded().then(() => draft.run()));
  };
  return (
    <form class="stack" onSubmit={check}>
      {hasFiles ? (
        <p class="muted">
          Paste a memo, a note or another assistant's answer. Each claim is held against this topic's files.
        </p>
      ) : (
        <Notice tone="warning" text="A draft is checked against this topic's files, and it has none yet.">
          <FileButton icon="attach" label="Add files" />
        </Notice>
      )}
      <textarea
        ref={box}
        id="question"
        aria-label="Your draft"
        placeholder="Plain text or Markdown, tables included"
        dir="auto"
        readOnly={busy}
        value={text}
        onInput={(event) => {
          draft.text.value = event.currentTarget.value;
        }}
      />
      <Failure
        error={excess > 0 ? `This is ${count(excess, "character")} too long. Check it in parts.` : error}
      />
      {busy && <Progress message="Checking each claim…" />}
      <div class="dialog-actions">
        <Button type="submit" look="primary" unavailable={busy || !hasFiles || !text.trim() || excess > 0}>
          Check
        </Button>
      </div>
    </form>
  );
}

function Marked({
  result,
  workspace,
}: {
  result: TopicCheckResult & { text: string };
  workspace: Workspace;
}): VNode {
  const { claims, sources } = result;
  // A link's claim is in its words.
  const text = result.text.replace(LINK, "$1");
  const onFocus: OnFocus = (focus) => workspace.inspect({ ...focus, sources });
  const edit = (): void => {
    workspace.draft.result.value = null;
  };
  return (
    <>
      <div class="turn-actions">
        <Button icon="edit" onClick={edit}>
          Edit
        </Button>
        <CopyButton
          text={() => withVerdicts({ text, claims, sources, outcome: tallyOf(claims), isOwn: true })}
        />
      </div>
      {/* The text's own citation marks lead to sources of its own, so it is given none of ours. */}
      <Prose markdown={text} claims={claims} sources={[]} onFocus={onFocus} showsCorrections />
      <CheckCard
        {...outcomeOfText(claims)}
        tally={tallyOf(claims)}
        claims={claims}
        sources={sources}
        onFocus={onFocus}
      />
    </>
  );
}
