import "./recorder.css";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../lib/contract/limits.js";
import { formatDuration } from "../text/format.js";
import { Button } from "../ui/button.js";
import type { Recording } from "./recording.js";

const BARS = 48;
const BAR_MS = 80;

interface Props {
  recording: Recording;
  onSend(): void;
  onDiscard(): void;
}

/** Stands in for the question box while the microphone is open. At the longest length allowed, it sends. */
export function Recorder({ recording, onSend, onDiscard }: Props): VNode {
  const [levels, setLevels] = useState<number[]>(Array(BARS).fill(0));
  const bar = useRef<HTMLDivElement>(null);
  const elapsedMs = Date.now() - recording.startedAt;
  const isFull = elapsedMs >= LIMITS.recordingSeconds * 1000;

  useEffect(() => {
    bar.current?.querySelector<HTMLElement>(".primary")?.focus();
    const timer = setInterval(() => setLevels((shown) => [...shown.slice(1), recording.level()]), BAR_MS);
    return () => {
      clearInterval(timer);
      recording.discard();
    };
  }, [recording]);
  useEffect(() => (isFull ? onSend() : undefined), [isFull]);

  const wave = levels.map(
    (level, index) => `M${index + 0.5} ${-Math.sqrt(level)}V${Math.sqrt(level) + 0.01}`,
  );
  return (
    <div ref={bar} class="recorder">
      <Button icon="close" label="Discard the recording" onClick={onDiscard} />
      <span role="status">Listening…</span>
      <svg class="recorder-wave" viewBox={`0 -1.2 ${BARS} 2.4`} preserveAspectRatio="none" aria-hidden="true">
        <path d={wave.join("")} />
      </svg>
      <span role="timer">{formatDuration(elapsedMs)}</span>
      <Button icon="send" label="Send the recording" look="primary" onClick={onSend} />
    </div>
  );
}
