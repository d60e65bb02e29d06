import { END, NUMBER, pair, START, year } from "./numbers.js";
import { pattern, type Rule } from "./rule.js";

const QUARTERS = ["first", "second", "third", "fourth"];
const FISCAL = String.raw`FY ?['’]?(\d\d|(?:19|20)\d\d)`;
const OF_YEAR = String.raw`(?: (?:of )?(?:${FISCAL}|((?:19|20)\d\d))${END})?`;
const AFTER_ARTICLE = String.raw`(?<=(\b(?:[Tt]he|[Ii]ts|[Oo]ur|[Tt]heir|['’]s) )?)`;
const SIGN = "[$€£¥]";

function fiscalYear(written: string): string {
  return `fiscal ${written.length === 2 ? pair(written) : year(written)}`;
}

function partOfYear(article: string, part: string, fiscal: string, calendar: string): string {
  const of = fiscal ? fiscalYear(fiscal) : calendar && year(calendar);
  return `${article ? "" : "the "}${part}${of && ` of ${of}`}`;
}

/** The shorthand of accounts and filings. These come first: "10-K" is no range, and "(3.5)%" no aside. */
export const FINANCE_RULES: Rule[] = [
  // A bare "(3)" is more often a note or an item, so a loss needs a currency, a percent sign or a scale.
  [pattern`(${SIGN}) ?\((${NUMBER})\)`, "minus $1$2"],
  [pattern`\((${NUMBER})\)(?= ?%| (?:thousand|million|billion)\b)`, "minus $1"],
  // After a figure or a noun, "(12%)" and "($5)" are asides. After a verb or a label they are the value.
  [
    pattern`(?<=(?:\b(?:was|were|is|are|of|to|from|at|by)|:) )\((${SIGN}${NUMBER}(?: ?\p{L}{1,8})?|${NUMBER} ?%|\d{1,3}(?:,\d{3}){1,4}|\d{1,9}\.\d{1,9})\)`,
    "minus $1",
  ],
  [pattern`\b((?:19|20)\d\d) ?(Q[1-4])\b`, "$2 $1"],
  [pattern`\b([1-4])Q ?['’]?(\d\d)\b`, "Q$1 20$2"],
  [pattern`\b(Q[1-4])(?=FY)`, "$1 "],
  [pattern`(?<=\bQ[1-4]|\bFY ?\d{2,4}) ?[-–] ?(?=Q[1-4]\b|FY ?\d)`, " to "],
  [
    pattern`${AFTER_ARTICLE}\bQ([1-4])\b${OF_YEAR}`,
    (_, article, n, fiscal, calendar) =>
      partOfYear(article, `${QUARTERS[Number(n) - 1]} quarter`, fiscal, calendar),
  ],
  [
    pattern`${AFTER_ARTICLE}\bH([12])(?= (?:FY|19\d\d|20\d\d))${OF_YEAR}`,
    (_, article, n, fiscal, calendar) =>
      partOfYear(article, `${QUARTERS[Number(n) - 1]} half`, fiscal, calendar),
  ],
  [pattern`\b${FISCAL}${END}`, (_, written) => fiscalYear(written)],
  [pattern`${START}(10|8|20|6)-([KQF])(?=s?\b)`, "$1 $2"],
  [pattern`(?<=\d) ?bps?\b`, " basis points"],
  [pattern`(?<=\d) ?(?:pp|ppts?)\b(?!\.? ?\d)`, " percentage points"],
  [pattern`(?<=${SIGN}${NUMBER}) ?(?:MM|mm)\b`, " million"],
  [pattern`\b(?:YoY|[Yy]/[Yy])\b`, "year over year"],
  [pattern`\b(?:QoQ|[Qq]/[Qq])\b`, "quarter over quarter"],
  [pattern`\bYTD\b`, "year to date"],
  [pattern`(?<=\p{Lu})&(?=\p{Lu})`, " and "],
];
