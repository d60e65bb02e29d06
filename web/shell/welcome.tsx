import "./welcome.css";
import type { VNode } from "preact";
import report from "../../examples/harbour-bridge.md?raw";
import { player } from "../player/player.js";
import { openOrBegin } from "../state/open.js";
import { Icon } from "../ui/icon.js";
import { Providers } from "./providers.js";

const EXAMPLE_QUESTION = "How much did the Larkmouth Harbour Bridge cost?";

export function Welcome(): VNode {
  return (
    <div class="welcome">
      <h1>
        Answers you can hear, <em>checked claim by claim.</em>
      </h1>
      <Voices />
      <button type="button" class="example" onClick={tryExample}>
        <span class="example-play">
          <Icon name="play" />
        </span>
        <span class="label">Try an example</span>
        <span class="example-question">{EXAMPLE_QUESTION}</span>
        <span class="hint">Adds a short report on an imaginary bridge, and asks about it.</span>
      </button>
      <Providers />
    </div>
  );
}

export function EmptyTopic(): VNode {
  return (
    <div class="welcome">
      <h2>What do you want to know?</h2>
      <Voices />
    </div>
  );
}

function Voices(): VNode {
  return (
    <div class="voices">
      <p class="researcher">
        <span class="speaker">Researcher</span> Searches the web and your files, and answers with citations.
      </p>
      <p class="validator">
        <span class="speaker">Validator</span> Holds each claim against its source, and says what does not
        stand.
      </p>
    </div>
  );
}

/** Asks about a report that ships with the page, so it needs no key and no network. */
async function tryExample(): Promise<void> {
  const workspace = openOrBegin("Harbour bridge");
  player.makeWay();
  workspace.chosen.value = { scope: "documents" };
  if (await workspace.documents.add(new File([report], "harbour-bridge.md")))
    await workspace.ask(EXAMPLE_QUESTION);
}
