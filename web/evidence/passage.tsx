import "./passage.css";
import type { ComponentChildren, VNode } from "preact";
import type { Claim, Source } from "../../client/index.js";
import { excerptOf, placeOf } from "../text/sources.js";
import { WebLink } from "../ui/links.js";

interface Props {
  source: Source;
  /** Its quote is highlighted, if it is from this source. */
  claim?: Claim;
  /** Characters to show on either side of the quote. Default: the whole passage. */
  context?: number;
  children?: ComponentChildren;
}

export function Passage({ source, claim, context = Number.POSITIVE_INFINITY, children }: Props): VNode {
  const wanted = claim?.source === source.n ? claim.quote : null;
  const { before, quote, after } = excerptOf(source.passage, wanted, context);
  return (
    <figure class="passage">
      <blockquote dir="auto">
        {before}
        {quote && <mark class={claim?.verdict}>{quote}</mark>}
        {after}
      </blockquote>
      <figcaption>
        <span class="source-number">{source.n}</span>
        <span class="passage-origin">
          <cite dir="auto">{source.title}</cite> <bdi>{placeOf(source)}</bdi>
        </span>
        {children}
        <WebLink url={source.url}>Open page</WebLink>
      </figcaption>
    </figure>
  );
}
