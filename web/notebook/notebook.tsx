import "./notebook.css";
import type { VNode } from "preact";
import type { Workspace } from "../state/workspace.js";
import { FollowUps } from "../turn/follow-ups.js";
import { Briefing } from "./briefing.js";
import { Documents } from "./documents.js";
import { ScoreChart } from "./score-chart.js";
import { Section } from "./section.js";
import { TopicActions } from "./topic-actions.js";
import { Watches } from "./watches.js";

/** What belongs to the whole conversation rather than to one turn. */
export function Notebook({ workspace }: { workspace: Workspace }): VNode {
  const state = workspace.state.value;
  return (
    <div class="notebook">
      <ScoreChart turns={workspace.thread.turns.value} />
      {state && state.gaps.length > 0 && (
        <Section title="Open questions">
          <FollowUps gaps={state.gaps} workspace={workspace} />
        </Section>
      )}
      <Documents list={workspace.documents} />
      {state && <Briefing workspace={workspace} />}
      <Watches workspace={workspace} />
      {state?.summary && (
        <Section title="Earlier, in short">
          <p class="hint" dir="auto">
            {state.summary}
          </p>
        </Section>
      )}
      {state && <TopicActions workspace={workspace} />}
    </div>
  );
}
