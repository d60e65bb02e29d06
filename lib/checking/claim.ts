import { languageOf } from "../text/dictionary.js";
import type { ClaimToCheck } from "./extract.js";
import { isDate } from "./figures/figure.js";
import { periodIn, readStatement, type Statement } from "./statement.js";

const SOURCES =
  "evidence|data|information|documents?|passages?|sources?|text|context|figures|calculations?|table";
/** Words about the sources, which the sources themselves will not have. */
const FRAMING = new RegExp(
  [
    "^step \\d+[:.]|^(?:yes|no|in (?:summary|short|conclusion)|for example|on the other hand),",
    String.raw`\b(?:based on|according to|from|using|given|comparing) (?:the|these|this) (?:\w+ ){0,2}(?:${SOURCES})\b[^,\d]{0,80},`,
    String.raw`\bthe (?:provided )?(?:${SOURCES}) (?:provided |also )?(?:indicates?|shows?|mentions?|states?|says?|suggests?|lists?)(?: that)?`,
    String.raw`\b(?:it(?:'s| is) (?:also )?(?:important to note|worth noting)|please note|note|keep in mind|we can (?:see|say)|this (?:means|indicates|suggests)) that\b`,
    String.raw`\b(?:(?:when )?round(?:ed|ing) to|to) (?:the nearest \w+|\w+ decimal(?: places?)?)`,
  ].join("|"),
  "gi",
);
/** Models write their working in LaTeX. By now Markdown has taken the backslashes before brackets. */
const LATEX: [RegExp, string][] = [
  [/\\(?:text|mathrm|textbf|mathbf|boxed)\{([^{}]*)\}/g, "$1"],
  [/\{,\}/g, ","],
  [/\\d?frac\{([^{}]*)\}\{([^{}]*)\}/g, "($1) / ($2)"],
  [/\\(?:times|cdot)/g, "×"],
  [/\\approx/g, "≈"],
  [/\\(?:left|right)|\$\$/g, ""],
];

/** A claim as it is meant: without its framing, and with the period of the heading that it stands under. */
export function readClaim({ text, under = "", columns }: ClaimToCheck, fallbackLanguage = "en"): Statement {
  const bare =
    LATEX.reduce((rest, [written, plain]) => rest.replace(written, plain), text)
      .replace(FRAMING, "")
      .trim() || text;
  const language = languageOf(bare, fallbackLanguage);
  const setting = periodIn(under, language);
  const statement = readStatement(bare, language, setting.years.length === 1 ? setting : undefined);
  if (!columns) return statement;

  const headings = columns.split(" | ");
  const [label = ""] = statement.text.split("|");
  const mentions = statement.mentions.map((mention) => {
    const heading = headings[statement.text.slice(0, mention.figure.start).split("|").length - 1] ?? "";
    if (isDate(mention.figure)) return mention;
    const period = periodIn(`${heading} ${label}`, language);
    const terms = [...readStatement(`${label} ${heading}`, language).terms];
    const isDated = period.years.length > 0;
    return {
      ...mention,
      terms,
      inAnswer: `${label.trim()}, ${heading}: ${mention.text}`,
      before: `${label} ${heading} `,
      ...(isDated && { period, hasOwnPeriod: true }),
    };
  });
  return { ...statement, mentions };
}
