/** A pattern, and what is said for a match and its groups. A group that took no part is empty. */
export type Rule = readonly [pattern: RegExp, say: string | ((match: string, ...groups: string[]) => string)];

/** Builds a global pattern from a raw template, so that patterns can share their parts. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts), "gu");
}

/** A group that captures any one of these texts, the longest that fits. */
export function anyOf(texts: Iterable<string>): string {
  const longestFirst = [...texts].sort((a, b) => b.length - a.length);
  return `(${longestFirst.map((text) => text.replace(/[$.*+?^()[\]{}|\\]/g, "\\$&")).join("|")})`;
}

export function applyRules(text: string, rules: readonly Rule[]): string {
  return rules.reduce((current, [regex, say]) => {
    if (typeof say === "string") return current.replace(regex, say);
    // The last two arguments are the offset and the whole text.
    return current.replace(regex, (match, ...rest) =>
      say(match, ...rest.slice(0, -2).map((group) => group ?? "")),
    );
  }, text);
}
