import { markClaims } from "../../../lib/answers/claim-marks.js";
import { phrasebook } from "../../../lib/answers/phrases/phrasebook.js";
import { type Piece, parseMarkdown, type Tag } from "../../../lib/answers/prose.js";
import type { ConversationExport } from "../../../lib/contract/export.js";
import type { Source } from "../../../lib/contract/research.js";
import type { Turn } from "../../../lib/contract/turn.js";
import type { Claim } from "../../../lib/contract/validation.js";
import { describeChanges, hasChanges } from "../../../lib/conversation/changes.js";
import { describeDate, describePlace } from "../../../lib/text/place.js";

/** What an export holds, whatever its format. Every string in it is plain text. */
export interface Paper {
  title: string;
  language: string;
  blocks: Element[];
}

export type Content = string | Element;

export interface Element {
  /** A `note` holds its footnote's text, and a `mark` a verdict. */
  tag: Exclude<Tag, "h3"> | "heading" | "a" | "note" | "mark";
  children: Content[];
  /** A heading's rank, or a list's first number. */
  number?: number;
  url?: string;
}

const BLOCKS = new Set(["heading", "p", "blockquote", "pre", "ul", "ol", "hr", "table"]);
const SCORE_MEANING = "A score tells how well the sources back an answer, not how likely it is to be true.";
const LONGEST_QUOTE = 400;

export function turnPaper(turn: Turn): Paper {
  const title = oneLine(turn.question) || `Turn ${turn.number}`;
  const blocks = [heading(1, title), ...turnBlocks(turn, 2), element("p", element("em", SCORE_MEANING))];
  return { title, language: turn.language ?? "en", blocks };
}

export function conversationPaper(everything: ConversationExport): Paper {
  const { user, topic, exportedAt, summary, gaps, documents, turns } = everything;
  const blocks = [
    heading(1, topic),
    element("p", `Research by ${user}, exported on ${exportedAt.slice(0, 10)}. ${SCORE_MEANING}`),
    ...(summary ? [heading(2, "Summary of earlier turns"), element("p", summary)] : []),
    ...listed(
      2,
      "Open gaps",
      gaps.map(({ text }) => [text]),
    ),
    ...listed(
      2,
      "Documents",
      documents.map(({ name }) => [name]),
    ),
    ...turns
      .filter(({ changes }) => !changes || hasChanges(changes))
      .flatMap((turn) => [heading(2, `${turn.number}. ${turn.question}`), ...turnBlocks(turn, 3)]),
  ];
  return { title: oneLine(topic), language: turns[0]?.language ?? "en", blocks };
}

function turnBlocks(turn: Turn, rank: number): Element[] {
  const { research, validation, changes, warnings } = turn;
  const [sources, claims] = [research?.sources ?? [], validation?.claims ?? []];
  const pieces = markClaims(parseMarkdown(research?.answer ?? ""), claims);
  const all = flatten(pieces);
  const topDepth = Math.min(...all.flatMap((piece) => (piece.kind === "element" && piece.depth) || []));

  const convert = (piece: Piece): Content[] => {
    if (piece.kind === "text") return [withoutControls(piece.text)];
    if (piece.kind === "citation") return [noteOn(piece.n, sources, piece.claim)];
    if (piece.kind === "verdict") return isDoubted(piece.claim) ? verdictOn(piece.claim, sources) : [];
    const { tag, depth = 1, start } = piece;
    const children = piece.children.flatMap(convert);
    if (tag === "h3") return [{ tag: "heading", number: Math.min(rank + depth - topDepth, 6), children }];
    return [{ tag, number: start, children: tag === "li" ? asBlocks(children) : children }];
  };

  const marked = new Set(all.flatMap((piece) => (piece.kind === "verdict" ? piece.claim : [])));
  const unmarked = claims.filter((claim) => isDoubted(claim) && !marked.has(claim));
  const cited = sources.filter(({ n }) => all.some((piece) => piece.kind === "citation" && piece.n === n));
  const works = new Map(cited.map((source) => [source.documentId ?? source.url, nameOf(source)]));
  const news = changes ? describeChanges(changes, phrasebook(turn.language ?? "en")) : [];
  return [
    element("p", `Asked on ${turn.createdAt.slice(0, 10)}.`, ...outcomeOf(turn)),
    ...warnings.map((warning) => element("p", element("strong", "Warning:"), ` ${warning}`)),
    ...listed(
      rank,
      "What changed",
      news.map((text) => [text]),
    ),
    ...asBlocks(pieces.flatMap(convert)),
    ...listed(
      rank,
      "Other claims in doubt",
      unmarked.map((claim) => [claim.text, ...verdictOn(claim, sources)]),
    ),
    // A report names its gaps itself.
    ...listed(rank, "Gaps", turn.depth === "deep" ? [] : (validation?.gaps.map(({ text }) => [text]) ?? [])),
    ...listed(rank, "Sources", [...works.values()]),
  ];
}

function outcomeOf({ status, error, research, validation }: Turn): Content[] {
  const state =
    status === "done" ? [] : [" ", element("strong", `This turn is ${status}.`), error ? ` ${error}` : ""];
  if (validation?.nothingToCheck) return state;
  if (!validation) return [...state, research ? " Its answer has not been checked." : ""];
  const score = `Score ${validation.score} of 100, ${validation.validated ? "validated" : "not validated"}.`;
  return [...state, " ", element("strong", score), ` ${validation.assessment}`];
}

function isDoubted({ verdict }: Claim): boolean {
  return verdict !== "supported";
}

/** In the running text, so that it comes along when a sentence is copied. */
function verdictOn({ verdict, source, quote, cell, calculation }: Claim, sources: Source[]): Content[] {
  if (verdict === "unsupported")
    return [" ", element("mark", "(? Unsupported: no source was found to say this.)")];
  const said = cell ?? quote;
  const correction = calculation ? ` ${calculation}` : said ? ` The source says: “${said}”` : "";
  return [
    " ",
    element("mark", `(✗ Contradicted.${correction})`),
    ...(source ? [noteOn(source, sources)] : []),
  ];
}

/** Each citation has a footnote of its own, with the words that back its claim. */
function noteOn(n: number, sources: Source[], claim?: Claim): Content {
  const source = sources.find((candidate) => candidate.n === n);
  if (!source) return ` [${n}]`;
  const place = describePlace(source);
  const where = (place.length > 0 ? place : [source.heading]).map((part) => (part ? `, ${part}` : ""));
  const quotes = claim && !isDoubted(claim) ? (claim.quotes ?? [claim]) : [];
  const backing = quotes.flatMap(({ source: from, quote }) =>
    from === n && quote && !claim?.text.includes(quote) ? ` “${shortened(quote)}”` : [],
  );
  return element("note", ...nameOf(source), ...where, ".", ...backing);
}

function nameOf(source: Source): Content[] {
  const { title, url } = source;
  const date = describeDate(source);
  const name =
    url && /^https?:\/\//i.test(url) && URL.canParse(url)
      ? { ...element("a", title), url: new URL(url).href }
      : title;
  return date ? [name, ` (${date})`] : [name];
}

function listed(rank: number, title: string, items: Content[][]): Element[] {
  if (items.length === 0) return [];
  return [heading(rank, title), element("ul", ...items.map((item) => element("li", element("p", ...item))))];
}

/** The items of a tight list hold bare words, which every format wants in a paragraph. */
function asBlocks(contents: Content[]): Element[] {
  const blocks: Element[] = [];
  let open: Element | null = null;
  for (const content of contents) {
    if (typeof content !== "string" && BLOCKS.has(content.tag)) {
      blocks.push(content);
      open = null;
    } else if (open) {
      open.children.push(content);
    } else {
      open = { tag: "p", children: [content] };
      blocks.push(open);
    }
  }
  return blocks;
}

function flatten(pieces: Piece[]): Piece[] {
  return pieces.flatMap((piece) => (piece.kind === "element" ? [piece, ...flatten(piece.children)] : piece));
}

function heading(rank: number, text: string): Element {
  return { ...element("heading", text), number: rank };
}

function element(tag: Element["tag"], ...contents: Content[]): Element {
  const children = contents.map((content) =>
    typeof content === "string" ? withoutControls(content.replace(/\s+/g, " ")) : content,
  );
  return { tag, children };
}

function shortened(quote: string): string {
  return quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE).replace(/\s\S*$/, "")} …` : quote;
}

function oneLine(text: string): string {
  return withoutControls(text.replace(/\s+/g, " ")).trim();
}

/** XML cannot hold these, and Word refuses the whole file for one. */
function withoutControls(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\p{Surrogate}\uFFFE\uFFFF]/gu, "");
}

export function elementsIn({ children }: Element): Element[] {
  return children.filter((child) => typeof child !== "string");
}

/** A note that follows one needs a comma, or 1 and 2 would read as 12. */
export function isNote(content: Content | undefined): boolean {
  return typeof content === "object" && content.tag === "note";
}
