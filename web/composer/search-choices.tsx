import type { VNode } from "preact";
import type { SearchOptions } from "../../client/index.js";
import { firstOptions, workspace } from "../state/open.js";
import { Icon } from "../ui/icon.js";

type Choices<Option extends keyof SearchOptions> = Record<Extract<SearchOptions[Option], string>, string>;

const SCOPES: Choices<"scope"> = { both: "Web and files", web: "Web only", documents: "Files only" };
const RECENCIES: Choices<"recency"> = {
  any: "Any time",
  day: "Past day",
  week: "Past week",
  month: "Past month",
  year: "Past year",
};

export function SearchChoices(): VNode {
  const chosen = workspace.value?.chosen ?? firstOptions;
  const { scope = "both", recency = "any" } = (workspace.value?.options ?? firstOptions).value;
  const choose = (change: SearchOptions): void => {
    chosen.value = { ...chosen.value, ...change };
  };
  return (
    <>
      <Choice label="Where to look" names={SCOPES} value={scope} onChoose={(scope) => choose({ scope })} />
      {scope !== "documents" && (
        <Choice
          label="How recent"
          names={RECENCIES}
          value={recency}
          onChoose={(recency) => choose({ recency })}
        />
      )}
    </>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  names: Record<Value, string>;
  value: Value;
  onChoose(value: Value): void;
}

function Choice<Value extends string>({ label, names, value, onChoose }: ChoiceProps<Value>): VNode {
  return (
    <span class="choice">
      <select
        aria-label={label}
        title={label}
        value={value}
        onChange={(event) => onChoose(event.currentTarget.value as Value)}
      >
        {Object.entries<string>(names).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
      <Icon name="expand" />
    </span>
  );
}
