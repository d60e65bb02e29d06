import "./turn.css";
import type { VNode } from "preact";
import type { Turn } from "../../client/index.js";
import { isRunning, type LiveTurn, scoredRounds, shownDraft } from "../state/live-turn.js";
import type { Workspace } from "../state/workspace.js";
import { dotted, formatMoment } from "../text/format.js";
import { Icon } from "../ui/icon.js";
import { ChangeList } from "./changes.js";
import { DraftView } from "./draft-view.js";
import { FollowUps } from "./follow-ups.js";
import { ListenButton } from "./listen-button.js";
import { OtherDrafts } from "./other-drafts.js";
import { OutlineEditor, SectionProgress } from "./outline.js";
import { Question } from "./question.js";
import { Steps } from "./steps.js";
import { Transcript } from "./transcript.js";
import { TurnActions } from "./turn-actions.js";
import { TurnState } from "./turn-state.js";

const ASKED_BY: Record<Turn["askedBy"], string | null> = {
  text: null,
  voice: "Heard from your voice",
  watch: "Asked by a watch",
  briefing: null,
};

interface Props {
  live: LiveTurn;
  workspace: Workspace;
  isLast: boolean;
}

export function TurnView({ live, workspace, isLast }: Props): VNode {
  const { turn } = live;
  const draft = shownDraft(live);
  const isWriting = isRunning(live) && Boolean(draft?.answer);
  const isEpisode = turn.askedBy === "briefing" && turn.audio.length > 0;
  const written = draft && <DraftView key={draft.round} draft={draft} live={live} workspace={workspace} />;
  const gaps = isLast ? (turn.validation?.gaps ?? []) : [];
  return (
    <article class="turn">
      <Question
        text={turn.question}
        caption={dotted(
          `Question ${turn.number}`,
          turn.depth === "deep" && "Report",
          formatMoment(turn.createdAt),
          ASKED_BY[turn.askedBy],
        )}
      >
        {turn.audio.length > 0 && <ListenButton turn={turn} />}
      </Question>
      {turn.status === "waiting" ? (
        <OutlineEditor turn={turn} workspace={workspace} />
      ) : (
        <TurnState live={live} workspace={workspace} />
      )}
      {isRunning(live) && turn.status !== "waiting" && turn.outline && !isWriting && (
        <SectionProgress live={live} />
      )}
      <Steps turn={turn} open={isRunning(live) && !isWriting && turn.depth !== "deep"} />
      {turn.changes && <ChangeList changes={turn.changes} />}
      {isEpisode && <Transcript turn={turn} workspace={workspace} />}
      {isEpisode && written ? (
        <details class="written">
          <summary>
            Its facts in writing, with their sources
            <Icon name="expand" />
          </summary>
          <div class="stack">{written}</div>
        </details>
      ) : (
        written
      )}
      <OtherDrafts rounds={scoredRounds(live).filter(({ round }) => round !== draft?.round)} />
      <TurnActions turn={turn} workspace={workspace} />
      {gaps.length > 0 && (
        <div>
          <h3 class="label">Still open</h3>
          <FollowUps gaps={gaps} workspace={workspace} />
        </div>
      )}
    </article>
  );
}
