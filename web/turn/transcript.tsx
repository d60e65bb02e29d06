import "./transcript.css";
import { Fragment, type VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Turn } from "../../client/index.js";
import { VerdictButton } from "../evidence/verdict.js";
import { player } from "../player/player.js";
import type { Workspace } from "../state/workspace.js";
import { formatDuration } from "../text/format.js";
import { linesOf } from "../text/spoken-lines.js";
import { SPEAKER_NAMES } from "../text/words.js";

/** How long the transcript stays where the reader scrolled it before it follows the voice again. */
const READING_MS = 6_000;

/** All that was said, a clip a line. It follows the voice, and a line plays the turn from there. */
export function Transcript({ turn, workspace }: { turn: Turn; workspace: Workspace }): VNode {
  const lines = useMemo(() => linesOf(turn), [turn]);
  const list = useRef<HTMLOListElement>(null);
  const movedAt = useRef(0);
  const currentId = player.current.value?.clip.id;

  // It scrolls within itself, so the page stays where the reader has it.
  useEffect(() => {
    const line = list.current?.querySelector<HTMLElement>("li:has([aria-current='true'])");
    if (line && list.current && Date.now() - movedAt.current > READING_MS)
      list.current.scrollTo({ top: line.offsetTop - list.current.clientHeight / 3 });
  }, [currentId]);
  const noteMove = (): void => {
    movedAt.current = Date.now();
  };

  return (
    <ol ref={list} class="transcript" aria-label="Transcript" onWheel={noteMove} onTouchMove={noteMove}>
      {lines.map(({ clip, startMs, chapter, claims, isSetAside }, position) => (
        <Fragment key={clip.id}>
          {chapter && (
            <li class="chapter">
              <h3 dir="auto">{chapter}</h3>
            </li>
          )}
          <li class={clip.speaker}>
            <button
              type="button"
              class="line"
              aria-current={clip.id === currentId}
              onClick={() => player.listen(turn, position)}
            >
              <span class="speaker">{SPEAKER_NAMES[clip.speaker]}</span>
              <span class="hint">{formatDuration(startMs)}</span>
              <span class="line-text" dir="auto">
                {clip.text}
                {isSetAside && <em class="hint"> From a draft that was set aside.</em>}
              </span>
            </button>
            <span class="line-verdicts">
              {claims.map((claim) => (
                <VerdictButton
                  key={claim.text}
                  claim={claim}
                  onFocus={(focus) => workspace.inspect({ ...focus, sources: turn.research?.sources ?? [] })}
                />
              ))}
            </span>
          </li>
        </Fragment>
      ))}
    </ol>
  );
}
