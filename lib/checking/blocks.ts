import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

/** A stretch of an answer as a reader sees it, without markup. */
export interface Block {
  kind: "prose" | "item" | "heading" | "row";
  text: string;
  /** For a row: the headings of its table. */
  columns?: string;
}

const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  "#39": "'",
  nbsp: " ",
};

export function blocksOf(markdown: string): Block[] {
  try {
    return Lexer.lex(markdown).flatMap(blocksIn);
  } catch (error) {
    // Nesting that overflows the stack must not keep the words from being checked.
    if (error instanceof RangeError) return [{ kind: "prose", text: markdown }];
    throw error;
  }
}

function blocksIn(anyToken: Token): Block[] {
  const token = anyToken as MarkedToken;
  switch (token.type) {
    case "heading":
      return [{ kind: "heading", text: plainText(token.tokens) }];
    case "paragraph":
    case "text": {
      const [only, ...rest] = token.tokens ?? [];
      const isTitle = only?.type === "strong" && rest.length === 0 && token.type === "paragraph";
      return [{ kind: isTitle ? "heading" : "prose", text: plainText(token.tokens ?? [token]) }];
    }
    case "list":
      return token.items
        .flatMap((item) => item.tokens.flatMap(blocksIn))
        .map((block) => (block.kind === "prose" ? { ...block, kind: "item" } : block));
    case "blockquote":
      return token.tokens.flatMap(blocksIn);
    case "table":
      return token.rows.map((cells) => ({
        kind: "row",
        text: rowText(cells),
        columns: rowText(token.header),
      }));
    case "html":
    case "def":
      return [{ kind: "prose", text: token.raw }];
    case "code":
      // An example in a named language is no statement, but prose can be indented or fenced too.
      return token.lang ? [] : [{ kind: "heading", text: token.text }];
    default:
      return [];
  }
}

function rowText(cells: readonly Tokens.TableCell[]): string {
  return cells.map(({ tokens }) => plainText(tokens)).join(" | ");
}

function plainText(tokens: readonly Token[]): string {
  return tokens
    .map((anyToken) => {
      const token = anyToken as MarkedToken;
      if (token.type === "br") return "\n";
      if (token.type === "link" && /^\d+$/.test(token.text)) return `[${token.text}]`;
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      if (token.type === "text")
        return token.text.replace(/&(#?\w{2,4});/g, (entity, name) => ENTITIES[name] ?? entity);
      return "text" in token ? token.text : "";
    })
    .join("");
}
