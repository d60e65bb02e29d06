import "./prose.css";
import { type ComponentChildren, createElement, type VNode } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Claim, Source } from "../../client/index.js";
import { markClaims } from "../../lib/answers/claim-marks.js";
import { type Branch, type Piece, parseMarkdown, type Tag } from "../../lib/answers/prose.js";
import type { OnFocus } from "../evidence/evidence-sheet.js";
import { VerdictMark } from "../evidence/verdict.js";
import { VERDICT_NAMES } from "../text/words.js";

/** Each of these finds its own direction, so that one answer can mix scripts. */
const DIRECTED: Tag[] = ["p", "h3", "ul", "ol", "table"];

interface Props {
  markdown: string;
  claims: Claim[];
  sources: Source[];
  onFocus: OnFocus;
}

interface Context extends Props {
  /** The id of the button that opens a claim's evidence. */
  idOf(claim: Claim): string;
}

/** A model's Markdown, with its citations and checked sentences leading to their evidence. */
export function Prose(props: Props): VNode {
  const { markdown, claims } = props;
  const id = useId();
  const pieces = useMemo(() => markClaims(parseMarkdown(markdown), claims), [markdown, claims]);
  const context: Context = { ...props, idOf: (claim) => `${id}-${claims.indexOf(claim)}` };
  return <div class="prose">{pieces.map((piece) => renderPiece(piece, context))}</div>;
}

function renderPiece(piece: Piece, context: Context): ComponentChildren {
  switch (piece.kind) {
    case "element":
      return renderBranch(piece, context);
    case "citation":
      return (
        <span class="joined">
          <Citation n={piece.n} claim={piece.claim} context={context} />
        </span>
      );
    case "verdict":
      return (
        <span class="joined">
          <VerdictButton claim={piece.claim} context={context} />
        </span>
      );
    case "text":
      // A label wraps across lines as a button cannot, and passes its clicks to the verdict's button.
      return piece.claim ? (
        <label class={`claimed ${piece.claim.verdict}`} for={context.idOf(piece.claim)}>
          {piece.text}
        </label>
      ) : (
        piece.text
      );
  }
}

function renderBranch({ tag, start, children }: Branch, context: Context): ComponentChildren {
  const attributes = { start, dir: DIRECTED.includes(tag) ? "auto" : undefined };
  return createElement(tag as string, attributes, ...children.map((child) => renderPiece(child, context)));
}

function Citation({ n, claim, context }: { n: number; claim?: Claim; context: Context }): VNode {
  const source = context.sources.find((candidate) => candidate.n === n);
  if (!source) return <span> [{n}]</span>;
  const name = `Source ${n}: ${source.title}`;
  return (
    <button
      type="button"
      class="citation source-number"
      aria-label={name}
      title={name}
      onClick={() => context.onFocus({ n, claim })}
    >
      {n}
    </button>
  );
}

function VerdictButton({ claim, context }: { claim: Claim; context: Context }): VNode {
  const name = `${VERDICT_NAMES[claim.verdict]}: show the evidence`;
  return (
    <button
      type="button"
      id={context.idOf(claim)}
      class="verdict-button"
      aria-label={name}
      title={name}
      onClick={() => context.onFocus({ n: claim.source, claim })}
    >
      <VerdictMark verdict={claim.verdict} />
    </button>
  );
}
