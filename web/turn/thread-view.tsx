import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { EmptyTopic } from "../shell/welcome.js";
import type { Thread } from "../state/thread.js";
import type { Workspace } from "../state/workspace.js";
import { Button } from "../ui/button.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { Announcer } from "./announcer.js";
import { Progress } from "./progress.js";
import { TurnView } from "./turn-view.js";
import { UnsentView } from "./unsent-view.js";

export function ThreadView({ workspace }: { workspace: Workspace }): VNode {
  const { thread } = workspace;
  const [turns, unsent, loaded] = [thread.turns.value, workspace.unsent.value, thread.loaded.value];
  const list = useRef<HTMLDivElement>(null);
  const showNewest = (): void => list.current?.lastElementChild?.scrollIntoView();

  // The page moves when it opens and when the visitor asks, never because a turn came from elsewhere.
  useLayoutEffect(showNewest, [loaded]);
  const sending = unsent.at(-1)?.key;
  useLayoutEffect(() => (sending ? showNewest() : undefined), [sending]);
  useLayoutEffect(showNewest, [workspace.lastBegun.value]);

  if (turns.length + unsent.length === 0) {
    if (loaded) return <EmptyTopic />;
    return thread.problem.value ? <Failure error={thread.problem.value} /> : <Progress message="Loading…" />;
  }
  return (
    <>
      {thread.earlier.value && <EarlierButton thread={thread} />}
      <div ref={list} class="thread">
        {turns.map((live) => (
          <TurnView key={live.turn.id} live={live} workspace={workspace} isLast={live === turns.at(-1)} />
        ))}
        {unsent.map((item) => (
          <UnsentView key={item.key} unsent={item} workspace={workspace} />
        ))}
      </div>
      <Announcer turns={turns} />
    </>
  );
}

function EarlierButton({ thread }: { thread: Thread }): VNode {
  const { busy, error, run } = useAction();
  return (
    <div class="earlier">
      <Button look="outlined" unavailable={busy} onClick={() => run(() => thread.loadEarlier())}>
        Show earlier questions
      </Button>
      <Failure error={error} />
    </div>
  );
}
