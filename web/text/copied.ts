import type { Claim, Source } from "../../client/index.js";
import { markClaims } from "../../lib/answers/claim-marks.js";
import { type Branch, type Piece, parseMarkdown } from "../../lib/answers/prose.js";
import { placeOf } from "./sources.js";
import { doubtOf } from "./words.js";

const MARKS: Partial<Record<Branch["tag"], string>> = { em: "*", strong: "**", s: "~~", code: "`" };

interface Checked {
  text: string;
  claims: Claim[];
  sources: Source[];
  /** The check's finding on the whole, in a line. */
  outcome: string | null;
  /** Set for a text of the user's own, whose numbers in brackets are not those of `sources`. */
  isOwn?: boolean;
}

/** Markdown for the clipboard. A doubt stands right after its claim, so that no cut parts the two. */
export function withVerdicts({ text, claims, sources, outcome, isOwn }: Checked): string {
  const noteOn = (claim: Claim): string => {
    const source = sources.find(({ n }) => n === claim.source);
    return ` (${doubtOf(claim)}${source ? ` See ${source.title}, ${source.url ?? placeOf(source)}.` : ""})`;
  };
  const told = new Set<Claim>();
  const write = (piece: Piece): string => {
    if (piece.kind === "element") return markdownOf(piece, piece.children.map(write));
    if (piece.kind !== "verdict") return piece.kind === "text" ? piece.text : ` [${piece.n}]`;
    told.add(piece.claim);
    return doubtOf(piece.claim) ? noteOn(piece.claim) : "";
  };
  const body = markClaims(parseMarkdown(text), claims).map(write).join("").trim();
  const others = claims.filter((claim) => doubtOf(claim) && !told.has(claim));
  const references = sources.map(
    (source) => `[${source.n}] ${source.title}, ${source.url ?? placeOf(source)}`,
  );
  return [
    body,
    others.map((claim) => `Also in doubt: ${claim.text}${noteOn(claim)}`).join("\n"),
    outcome && `Check: ${outcome}.`,
    !isOwn && references.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function markdownOf({ tag, start = 1, depth = 1, children }: Branch, parts: string[]): string {
  const inner = parts.join("");
  switch (tag) {
    case "h3":
      return `${"#".repeat(depth)} ${inner}\n\n`;
    case "p":
      return `${inner}\n\n`;
    case "blockquote":
      return `${inner.trim().replace(/^/gm, "> ")}\n\n`;
    case "pre":
      return `\`\`\`\n${inner}\n\`\`\`\n\n`;
    case "hr":
      return "---\n\n";
    case "br":
    case "table":
      return `${inner}\n`;
    case "ul":
    case "ol": {
      const marker = (index: number): string => (tag === "ul" ? "-" : `${start + index}.`);
      return `${parts.map((item, index) => `${marker(index)} ${item.replace(/\n(?=.)/g, "\n    ")}`).join("\n")}\n\n`;
    }
    case "li": {
      // In a tight list, a nested one follows its item's words directly.
      const isList = (child?: Piece): boolean =>
        child?.kind === "element" && ["ul", "ol"].includes(child.tag);
      return parts
        .map((part, index) => (isList(children[index]) ? `\n${part}` : part))
        .join("")
        .trim();
    }
    case "tr": {
      const rule =
        children[0]?.kind === "element" && children[0].tag === "th"
          ? `|${" --- |".repeat(parts.length)}\n`
          : "";
      return `| ${parts.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n${rule}`;
    }
    default:
      return `${MARKS[tag] ?? ""}${inner}${MARKS[tag] ?? ""}`;
  }
}
