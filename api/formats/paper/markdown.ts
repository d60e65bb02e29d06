import { type Content, type Element, elementsIn, type Paper } from "./paper.js";

const EMPHASIS = { em: "*", strong: "**", s: "~~" };

/** Markdown with the footnotes that GitHub, Pandoc and Obsidian read. */
export function asMarkdown({ blocks }: Paper): string {
  const notes: string[] = [];

  function inline(content: Content): string {
    if (typeof content === "string") return escapeWords(content);
    const { tag, url = "", children } = content;
    if (tag === "code") return codeSpan(children.join(""));
    const inner = children.map(inline).join("");
    if (tag === "note") return `[^${notes.push(escapeLineStart(inner))}]`;
    if (tag === "a") return markdownLink(inner, url);
    if (tag === "br") return "\\\n";
    if (tag === "em" || tag === "strong" || tag === "s") return EMPHASIS[tag] + inner + EMPHASIS[tag];
    return inner;
  }

  function block(element: Element): string {
    const { tag, number = 1, children } = element;
    const parts = elementsIn(element);
    switch (tag) {
      case "heading":
        return `${"#".repeat(number)} ${inline(element).trim()}`;
      case "blockquote":
        return joined(parts).replace(/^/gm, "> ");
      case "pre":
        return [fenceFor(children.join(""), 3), children.join(""), fenceFor(children.join(""), 3)].join("\n");
      case "hr":
        return "---";
      case "ul":
      case "ol":
        return parts
          .map((item, index) => listItem(tag === "ul" ? "- " : `${number + index}. `, item))
          .join("\n");
      case "table": {
        const [head = [], ...body] = parts.flatMap(elementsIn).map((row) => elementsIn(row).map(inline));
        return [head, head.map(() => "---"), ...body]
          .map((cells) => `| ${cells.map((cell) => cell.replace(/\\?\|/g, "\\|")).join(" | ")} |`)
          .join("\n");
      }
      default:
        return inline(element).split("\n").map(escapeLineStart).join("\n");
    }
  }

  const joined = (elements: Element[]): string => elements.map(block).join("\n\n");
  const listItem = (marker: string, item: Element): string =>
    marker + joined(elementsIn(item)).replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);

  const text = joined(blocks);
  return `${[text, ...notes.map((note, index) => `[^${index + 1}]: ${note}`)].join("\n\n")}\n`;
}

/** Text as one line that no Markdown parser takes for markup. */
export function plain(text: string): string {
  return escapeLineStart(escapeWords(text.replace(/[\s\p{Cc}]+/gu, " ").trim()));
}

export function markdownLink(label: string, url: string): string {
  return `[${label}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
}

/** A bracket at the start would make a link of the footnote's mark before it, and a ! at the end a picture. */
function escapeWords(text: string): string {
  return text.replace(/[\\`*_[\]<>&~|#]|^\((?![✗?] )|!$/g, "\\$&");
}

function escapeLineStart(line: string): string {
  return line
    .trim()
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence;
}

function fenceFor(code: string, shortest: number): string {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}
