import "./composer.css";
import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../lib/contract/limits.js";
import { player } from "../player/player.js";
import { openOrBegin, workspace } from "../state/open.js";
import { user } from "../state/route.js";
import { status, tokenUser } from "../state/session.js";
import { storedSignal } from "../state/stored.js";
import { count } from "../text/format.js";
import { Button } from "../ui/button.js";
import { FileButton } from "../ui/file-button.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { QuestionBox } from "./question-box.js";
import { Recorder } from "./recorder.js";
import { type Recording, startRecording } from "./recording.js";
import { SearchChoices } from "./search-choices.js";

/** What each user has typed and not yet asked. Kept through a reload. */
const typed = storedSignal<Record<string, string>>("questions", {}, "sessionStorage");
const typist = computed(() => `${tokenUser.value}:${user.value}`);
const wantsReport = signal(false);

function setTyped(text: string): void {
  typed.value = { ...typed.value, [typist.value]: text };
}

/** A report is asked for one question at a time, since it costs several answers. */
function submit(topic: string, question: string | Blob): void {
  void openOrBegin(topic).ask(question, wantsReport.value ? { depth: "deep", approvePlan: true } : {});
  wantsReport.value = false;
}

export function Composer(): VNode {
  const [recording, setRecording] = useState<Recording | null>(null);
  const { busy, error, run } = useAction();

  const record = async (): Promise<void> => {
    player.pause();
    setRecording(await startRecording());
  };
  const send = async (recorded: Recording): Promise<void> => {
    setRecording(null);
    const sound = await recorded.finish();
    submit("Spoken questions", sound);
  };
  return (
    <>
      <Failure error={error} />
      {recording ? (
        <Recorder
          recording={recording}
          onSend={() => run(() => send(recording))}
          onDiscard={() => setRecording(null)}
        />
      ) : (
        <QuestionForm onRecord={() => busy || run(record)} />
      )}
    </>
  );
}

function QuestionForm({ onRecord }: { onRecord(): unknown }): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = typed.value[typist.value] ?? "";
  const question = text.trim();
  const excess = question.length - LIMITS.questionCharacters;
  const canAsk = question !== "" && excess <= 0;
  const canHear = (status.value?.providers?.transcription.name ?? "none") !== "none";

  const invitation = workspace.value?.thread.turns.value.length ? "Ask a follow-up" : "Ask anything";
  const toggleReport = (): void => {
    wantsReport.value = !wantsReport.value;
  };

  // On a touch screen the focus would raise a keyboard over the answer.
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) box.current?.focus({ preventScroll: true });
  }, [workspace.value]);

  const ask = (event: Event): void => {
    event.preventDefault();
    if (!canAsk) return;
    setTyped("");
    submit(question, question);
  };
  return (
    <form class="composer" onSubmit={ask}>
      <QuestionBox
        box={box}
        text={text}
        placeholder={wantsReport.value ? "What should the report find out?" : invitation}
        onText={setTyped}
      />
      <Failure
        error={
          excess > 0
            ? `This question is ${count(excess, "character")} too long. Shorten it, or add it as a file.`
            : null
        }
      />
      <div class="composer-tools">
        <FileButton icon="attach" label="Add files" />
        <SearchChoices />
        <Button icon="report" label="Report" pressed={wantsReport.value} onClick={toggleReport}>
          <span class="wide-only">Report</span>
        </Button>
        <span class="spacer" />
        {canHear && <Button icon="microphone" label="Ask by voice" onClick={onRecord} />}
        <Button type="submit" icon="send" label="Ask" look="primary" unavailable={!canAsk} />
      </div>
    </form>
  );
}
