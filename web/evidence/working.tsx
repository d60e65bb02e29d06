import "./working.css";
import type { VNode } from "preact";
import type { Claim, Source } from "../../client/index.js";
import type { OnFocus } from "../state/inspection.js";
import { dotted } from "../text/format.js";
import { highlightsIn, NUMBER, quoteOfInput } from "../text/quotes.js";
import { placeOf } from "../text/sources.js";

interface Props {
  claim: Claim;
  sources: Source[];
  onFocus: OnFocus;
}

/** A computed claim's arithmetic, and under it each input with the place that it is from. */
export function Working({ claim, sources, onFocus }: Props): VNode | null {
  const { calculation } = claim;
  if (!calculation) return null;
  const figures = new Set(calculation.replace(/[=≈][^=≈]*$/, "").match(NUMBER));
  const inputs = [...figures].flatMap((input) => {
    const quoted = quoteOfInput(claim, input);
    const source = sources.find(({ n }) => n === quoted?.source);
    if (!quoted || !source) return [];
    const [cell] = highlightsIn(source, claim, input).cells;
    return { input, source, meaning: cell ? dotted(cell.row, cell.column) : quoted.quote };
  });
  return (
    <div class="working">
      <p class="working-sum">
        <span class="label">Working</span>
        <span dir="ltr">{calculation}</span>
      </p>
      <ul aria-label="Inputs">
        {inputs.map(({ input, source, meaning }) => (
          <li key={input}>
            <button
              type="button"
              title={placeOf(source)}
              onClick={() => onFocus({ n: source.n, claim, input })}
            >
              <b>{input}</b> <bdi>{meaning}</bdi> <span class="source-number">{source.n}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
