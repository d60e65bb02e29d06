/** Controls but tab and line feed, and the marks that embed, override or isolate the direction of text. */
const UNSAFE = /(?![\t\n])[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Text that a terminal only shows, and cannot take for a command. */
export function printable(text: string): string {
  return text.replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n").replace(UNSAFE, "");
}

/** For a name or a title, which must not pass for several lines of ours. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** A copy of JSON data with every string made printable. */
export function printableCopy<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_key, item) =>
    typeof item === "string" ? printable(item) : item,
  );
}

/** JSON that parses to exactly the data. By itself, `JSON.stringify` lets C1 and direction marks through. */
export function printableJson(data: unknown): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data, null, 2).replace(UNSAFE, escaped);
}
