import "./welcome.css";
import type { VNode } from "preact";
import { EXAMPLE_QUESTION, tryExample } from "../state/example.js";
import { Icon } from "../ui/icon.js";
import { Providers } from "./providers.js";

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
