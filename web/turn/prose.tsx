import "./prose.css";
import { type ComponentChildren, createElement, type VNode } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Claim, Source } from "../../client/index.js";
import { markClaims, textOf } from "../../lib/answers/claim-marks.js";
import { type Branch, type Piece, parseMarkdown, type Tag } from "../../lib/answers/prose.js";
import { VerdictButton } from "../evidence/verdict.js";
import type { OnFocus } from "../state/inspection.js";
import { workspace } from "../state/open.js";
import { correctionOf, doubtOf } from "../text/words.js";
import { columnClasses, TableFrame } from "../ui/table-frame.js";

/** Each of these finds its own direction, so that one answer can mix scripts. */
const DIRECTED: Tag[] = ["p", "h3", "ul", "ol"];

interface Props {
  markdown: string;
  claims: Claim[];
  sources: Source[];
  onFocus: OnFocus;
  /** Whether what the source has stands beside each contradicted claim. */
  showsCorrections?: boolean;
}

interface Context extends Props {
  /** The id of the button that ends the claim which is being rendered. A repeat has one of its own. */
  buttonId(): string;
  buttons: number;
  /** The claim whose evidence is on show. */
  inspected?: Claim;
}

/** A model's Markdown, with its citations and checked sentences leading to their evidence. */
export function Prose(props: Props): VNode {
  const { markdown, claims } = props;
  const id = useId();
  const pieces = useMemo(() => markClaims(parseMarkdown(markdown), claims), [markdown, claims]);
  const context: Context = {
    ...props,
    buttons: 0,
    buttonId: () => `${id}-${context.buttons}`,
    inspected: workspace.value?.inspected.value?.claim,
  };
  return <div class="prose">{pieces.map((piece) => renderPiece(piece, context))}</div>;
}

function renderPiece(piece: Piece, context: Context): ComponentChildren {
  switch (piece.kind) {
    case "element":
      return piece.tag === "table" ? renderTable(piece, context) : renderBranch(piece, context);
    case "citation":
      return (
        <span class="joined">
          <Citation n={piece.n} claim={piece.claim} context={context} />
        </span>
      );
    case "verdict": {
      const id = context.buttonId();
      context.buttons++;
      return <Verdict id={id} claim={piece.claim} context={context} />;
    }
    case "text":
      // A label wraps across lines as a button cannot, and passes its clicks to the verdict's button.
      return piece.claim ? (
        <label
          class={`claimed ${piece.claim.verdict} ${piece.claim.text === context.inspected?.text ? "inspected" : ""}`}
          for={context.buttonId()}
        >
          {piece.text}
        </label>
      ) : (
        piece.text
      );
  }
}

function renderBranch(
  { tag, start, children }: Branch,
  context: Context,
  className?: string,
): ComponentChildren {
  const attributes = { start, class: className, dir: DIRECTED.includes(tag) ? "auto" : undefined };
  return createElement(tag as string, attributes, ...children.map((child) => renderPiece(child, context)));
}

function renderTable(table: Branch, context: Context): VNode {
  const partsOf = (parent?: Branch): Branch[] =>
    parent?.children.filter((child) => child.kind === "element") ?? [];
  const [head, body] = partsOf(table).map((group) => partsOf(group).map(partsOf));
  const classes = columnClasses((body ?? []).map((cells) => cells.map((cell) => textOf([cell]))));
  const renderRow = (cells: Branch[]): VNode => (
    <tr>{cells.map((cell, column) => renderBranch(cell, context, classes[column]))}</tr>
  );
  return (
    <TableFrame label="Table">
      <table dir="auto">
        <thead>{head?.map(renderRow)}</thead>
        <tbody>{body?.map(renderRow)}</tbody>
      </table>
    </TableFrame>
  );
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

function Verdict({ id, claim, context }: { id: string; claim: Claim; context: Context }): VNode {
  const doubt = doubtOf(claim);
  return (
    <>
      <span class="joined">
        <VerdictButton id={id} claim={claim} onFocus={context.onFocus} />
      </span>
      {context.showsCorrections && claim.verdict === "contradicted" ? (
        <span class="correction contradicted">
          {claim.cell ? `Source: ${claim.cell.split(": ").at(-1)}` : correctionOf(claim)}
        </span>
      ) : (
        // Unseen, but heard by a screen reader and taken along when the sentence is selected and copied.
        doubt && <span class="visually-hidden"> ({doubt})</span>
      )}
    </>
  );
}
