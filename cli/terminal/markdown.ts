import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { CITATION } from "../../lib/text/citations.js";
import { hang, type Look, stack } from "./look.js";
import { printable } from "./safe.js";

/** Markdown as a terminal shows it. What has no form there stays as it was written. */
export function markdownLines(markdown: string, look: Look): string[] {
  return stack(...Lexer.lex(markdown).map((token) => block(token, look)));
}

function block(given: Token, look: Look): string[] {
  const token = given as MarkedToken;
  switch (token.type) {
    case "space":
      return [];
    case "heading":
      return look.wrap(look.paint("bold", inline(token.tokens, look)));
    case "paragraph":
    case "text":
      return look.wrap(inline(token.tokens ?? [token], look));
    case "list":
      return token.items.flatMap((item, index) => listItem(item, markerOf(token, index), look));
    case "blockquote":
      return stack(...token.tokens.map((inner) => block(inner, look.narrowedBy(2)))).map(
        (line) => `${look.paint("dim", "│")} ${line}`,
      );
    case "code":
      return token.text.split("\n").flatMap((line) => look.wrap(line.trim(), `  ${/^ */.exec(line)?.[0]}`));
    default:
      return look.wrap(token.raw.trim());
  }
}

function markerOf({ ordered, start }: Tokens.List, index: number): string {
  return ordered ? `${Number(start) + index}. ` : "• ";
}

function listItem({ tokens }: Tokens.ListItem, marker: string, look: Look): string[] {
  const lines = tokens.flatMap((token) => block(token, look.narrowedBy(marker.length)));
  return hang(lines, marker);
}

function inline(tokens: Token[], look: Look): string {
  return tokens.map((token) => span(token as MarkedToken, look)).join("");
}

function span(token: MarkedToken, look: Look): string {
  switch (token.type) {
    case "strong":
      return look.paint("bold", inline(token.tokens, look));
    case "em":
      return look.paint("italic", inline(token.tokens, look));
    case "codespan":
      return look.paint("yellow", token.text);
    case "br":
      return "\n";
    case "escape":
      return token.text;
    case "text":
      // A character reference may have become a control character.
      return printable(token.text).replace(CITATION, (citation) => look.paint("cyan", citation));
    default:
      return token.raw;
  }
}
