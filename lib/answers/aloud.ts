import type { Source } from "../contract/research.js";
import { cleanProse } from "./clean.js";
import { dialogue } from "./phrases/dialogue.js";

const LONGEST_NAME = 70;

/** A file's or a heading's name, short and without what only a computer needs. */
export function nameAloud(title: string): string {
  const name = cleanProse(title.replace(/\.[a-z][a-z\d]{1,3}$/i, "").replaceAll("_", " "));
  const short = name.length > LONGEST_NAME ? name.slice(0, LONGEST_NAME).replace(/\s\S*$/, "") : name;
  return short.replace(/[\s.,:;|–-]+$/, "") || title.slice(0, LONGEST_NAME);
}

/** "Annual report, page 12, April 2023". */
export function sourceAloud({ title, page, publishedAt }: Source, language: string): string {
  const say = dialogue(language);
  const day = new Date(publishedAt ?? Number.NaN);
  const month = new Intl.DateTimeFormat(say.language, { year: "numeric", month: "long", timeZone: "UTC" });
  return [nameAloud(title), page && say.page(page), !Number.isNaN(day.getTime()) && month.format(day)]
    .filter(Boolean)
    .join(", ");
}

/** Plain sentences, each with its full stop. A table's row becomes a list of its cells. */
export function asSentences(parts: readonly string[]): string {
  return parts
    .map((part) => cleanProse(part.replace(/(?<=^|: )\| | \|$/g, "").replace(/(?: ?\|)+/g, ",")))
    .filter(Boolean)
    .map((sentence) => (/[\p{L}\p{N}%)]$/u.test(sentence) ? `${sentence}.` : sentence))
    .join(" ");
}

export function capitalized(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
