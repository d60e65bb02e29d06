import "./turn.css";
import type { VNode } from "preact";
import type { Turn } from "../../client/index.js";
import { type LiveTurn, scoredRounds, shownDraft } from "../state/live-turn.js";
import type { Workspace } from "../state/workspace.js";
import { dotted, formatMoment } from "../text/format.js";
import { Icon } from "../ui/icon.js";
import { ChangeList } from "./changes.js";
import { DraftView } from "./draft-view.js";
import { FollowUps } from "./follow-ups.js";
import { ListenButton } from "./listen-button.js";
import { OtherDrafts } from "./other-drafts.js";
import { Question } from "./question.js";
import { TurnActions } from "./turn-actions.js";
import { TurnState } from "./turn-state.js";

const ASKED_BY: Record<Turn["askedBy"], string | null> = {
  text: null,
  voice: "Heard from your voice",
  watch: "Asked by a watch",
};

interface Props {
  live: LiveTurn;
  workspace: Workspace;
  isLast: boolean;
}

export function TurnView({ live, workspace, isLast }: Props): VNode {
  const { turn } = live;
  const draft = shownDraft(live);
  const gaps = isLast ? (turn.validation?.gaps ?? []) : [];
  return (
    <article class="turn">
      <Question
        text={turn.question}
        caption={dotted(`Question ${turn.number}`, formatMoment(turn.createdAt), ASKED_BY[turn.askedBy])}
      >
        {turn.audio.length > 0 && <ListenButton turn={turn} />}
      </Question>
      {turn.queries.length > 0 && <Queries queries={turn.queries} />}
      <TurnState live={live} workspace={workspace} />
      {turn.changes && <ChangeList changes={turn.changes} />}
      {draft && <DraftView key={draft.round} draft={draft} />}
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

function Queries({ queries }: { queries: string[] }): VNode {
  return (
    <ul class="queries" aria-label="Searched for">
      {[...new Set(queries)].map((query) => (
        <li key={query} title={query}>
          <Icon name="search" />
          <bdi>{query}</bdi>
        </li>
      ))}
    </ul>
  );
}
