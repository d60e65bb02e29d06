import { AMOUNT_RULES } from "./amounts.js";
import { DATE_RULES, YEAR_RULES } from "./dates.js";
import { FINANCE_RULES } from "./finance.js";
import { cardinal, digits, END, fraction, NUMBER, ordinal, START } from "./numbers.js";
import { anyOf, applyRules, pattern, type Rule } from "./rule.js";

const ABBREVIATIONS = new Map(
  Object.entries({
    "e.g.": "for example",
    "E.g.": "For example",
    "i.e.": "that is",
    "vs.": "versus",
    vs: "versus",
    "approx.": "approximately",
    "cf.": "compare",
    "Mr.": "Mister",
    "Mrs.": "Missus",
    "Prof.": "Professor",
    "Mt.": "Mount",
    "Gov.": "Governor",
    "Sen.": "Senator",
    "Capt.": "Captain",
    "Lt.": "Lieutenant",
  }),
);

/** These may end a sentence, and then their full stop stays. */
const CLOSING_ABBREVIATIONS = new Map(
  Object.entries({
    etc: "et cetera",
    "et al": "and others",
    Inc: "Incorporated",
    Ltd: "Limited",
    Corp: "Corporation",
    Jr: "Junior",
    Sr: "Senior",
    Ave: "Avenue",
    St: "Street",
    Dr: "Drive",
  }),
);

const BEFORE_NUMBER = new Map(
  Object.entries({
    "No.": "number",
    "#": "number",
    "p.": "page",
    "pp.": "pages",
    "Fig.": "figure",
    "Vol.": "volume",
    "§": "section",
    "c.": "about",
    "ca.": "about",
    "~": "about",
    "≈": "about",
    "<": "less than",
    ">": "more than",
    "≤": "at most",
    "<=": "at most",
    "≥": "at least",
    ">=": "at least",
    "±": "plus or minus",
  }),
);

/** Only after these is a Roman numeral an ordinal: "Henry VIII", but not "Malcolm X" or "Vitamin I". */
const RULER = anyOf(
  `Alexander Benedict Catherine Charles Edward Elizabeth Frederick George Gregory Henry James Leo Louis Napoleon
   Nicholas Paul Philip Pius Ramesses Richard Wilhelm William`.split(/\s+/),
);
const NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII".split(" ");

const lookUp =
  (table: Map<string, string>) =>
  (written: string, key: string): string =>
    table.get(key) ?? written;

const WORD_RULES: Rule[] = [
  [pattern`(?<![\p{L}.])${anyOf(ABBREVIATIONS.keys())}(?!\p{L})`, lookUp(ABBREVIATIONS)],
  [pattern`\bDr\.?(?= \p{Lu})`, "Doctor"],
  // After a name and before "The", it is a street that ends a sentence.
  [pattern`\bSt\.?(?= (?!(?:The|It|This|In|He|She|They)\b)\p{Lu})`, "Saint"],
  [
    pattern`\b${anyOf(CLOSING_ABBREVIATIONS.keys())}(?:\.(?!$|\s\p{Lu})|(?=\.))`,
    lookUp(CLOSING_ABBREVIATIONS),
  ],
  [
    pattern`(?<![\p{L}.])${anyOf(BEFORE_NUMBER.keys())} ?(?=[$€£¥\-−]?\d)`,
    (_, key) => ` ${BEFORE_NUMBER.get(key)} `,
  ],
  [pattern`(?<=^|[\s(])[-−](?=[$€£¥]?\.?\d)`, "minus "],
  [pattern`(?<=^|[\s($€£])\.(?=\d)`, "0."],
  [pattern`\bWorld War (II?)\b`, (_, war) => `World War ${war === "I" ? "One" : "Two"}`],
  [
    pattern`\b${RULER} ${anyOf(NUMERALS)}\b(?<!(?<!\p{Lu})[IVX](?=\. \p{Lu}))`,
    (_, name, numeral) => `${name} the ${NUMERALS.indexOf(numeral) + 1}th`,
  ],
  [pattern` & `, " and "],
  [pattern`(?<=\d) ?\* ?(?=[$€£¥]?\d)`, " times "],
  [pattern`(?<=[\d%)]) [/÷] (?=[$€£¥(]?\d)`, " divided by "],
];

/** Digits that are not an amount, and so must be claimed before anything reads them as one. */
const CODE_RULES: Rule[] = [
  [
    pattern`(?<![\p{L}\d.])(v?)(\d{1,5}(?:\.\d{1,5}){2,5}|(?<=v)\d{1,5}(?:\.\d{1,5})?)${END}`,
    (_, v, parts) => `${v && "version "}${parts.split(".").map(cardinal).join(" point ")}`,
  ],
  [pattern`${START}\d{1,4}(?:-\d{3,4}){2,4}${END}`, (phone) => phone.split("-").map(digits).join(", ")],
];

const NUMBER_RULES: Rule[] = [
  [pattern`${START}(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:st|nd|rd|th)\b`, (_, number) => ordinal(number)],
  [
    pattern`(?<=(\d)? ?)[¼-¾⅓⅔]`,
    (sign, whole) => `${whole && " and "}${sign.normalize("NFKD").replace("⁄", "/")}`,
  ],
  [
    pattern`${START}(?<!/)([1-9])/([2-9]|10)${END}(?!/)`,
    (written, above, below) =>
      Number(above) < Number(below) && below !== "10"
        ? fraction(above, below)
        : written.replace("/", " out of "),
  ],
  [pattern`(?<=\d)(?: ?× ?| x |x)(?=\d)`, " by "],
  [pattern`(?<=\d)[x×](?!\p{L})`, " times"],
  [pattern`(?<=\d) ?\+(?=( ?\d)?)`, (_, next) => (next ? " plus " : " plus")],
  [pattern` ?= ?(?=\d)`, " equals "],
  [pattern`(?<=\d)\^(-?)(?=\d)`, (_, minus) => ` to the power of ${minus && "minus "}`],
  [pattern`(?<=\d)(?: ?– ?|[-:])(?=\d)`, " to "],
  [pattern`(?<=\d)/(?=\d)`, " "],
  [pattern`(?<=\p{L})-?(?=\d)|(?<=\d)(?=\p{L})`, " "],
  [pattern`\d{19,}`, digits],
  [pattern`${NUMBER}`, cardinal],
];

/** The order matters: each rule spells out the digits that it understands, and leaves the rest to later ones. */
const RULES = [
  ...FINANCE_RULES,
  ...WORD_RULES,
  ...DATE_RULES,
  ...CODE_RULES,
  ...AMOUNT_RULES,
  ...YEAR_RULES,
  ...NUMBER_RULES,
];
const SHORTHAND_RULES: Rule[] = [
  ...FINANCE_RULES,
  ...WORD_RULES,
  ...AMOUNT_RULES,
  [pattern`(?<=\d) ?– ?(?=\d)`, " to "],
];

export function spokenEnglish(text: string, keepsNumbers: boolean): string {
  return applyRules(text, keepsNumbers ? SHORTHAND_RULES : RULES);
}
