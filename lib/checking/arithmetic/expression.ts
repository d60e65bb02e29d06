import jsep from "jsep";
import { amountOf, isDate, isPercent } from "../figures/figure.js";
import type { Mention, Statement } from "../statement.js";

export type Expression = Mention | { operator: Operator; left: Expression; right: Expression };
type Operator = keyof typeof OPERATIONS;
type Token = Mention | string;

/** Working as a text shows it: "(5 + 7) / 2 = 12 / 2 = 6" has three sides. */
export interface Working {
  sides: [Expression, ...Expression[]];
  /** The first side as written. */
  text: string;
}

const OPERATIONS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "**": (a: number, b: number) => a ** b,
};
const SIGNS: [string, RegExp][] = [
  ["=", /^(?:[=≈]|equals?|gives|is)$/],
  ["+", /^(?:\+|plus)$/],
  ["-", /^(?:[-−–]|minus)$/],
  ["*", /^(?:[*×x·]|times|multiplied)$/],
  ["/", /^(?:[/÷]|divided)$/],
  ["(", /^[([]$/],
  [")", /^[)\]]$/],
  ["**", /^\^$/],
  ["", /^(?:\p{Sc}|us|usd|by|about|approximately|roughly|~)$/u],
];
const MOST_TOKENS = 120;

export function workingsIn(statement: Statement): Working[] {
  const stretches: Token[][] = [[]];
  const all = tokensOf(statement);
  for (const token of all) {
    if (token) stretches.at(-1)?.push(token);
    else stretches.push([]);
  }
  return stretches.flatMap((tokens) => {
    // With no equals sign, "5-10" is a range and "3/4" may be a date.
    if (!tokens.includes("=") || tokens.length > MOST_TOKENS) return [];
    const parts: Token[][] = [[]];
    for (const token of tokens) token === "=" ? parts.push([]) : parts.at(-1)?.push(token);
    // A bracket at either end may be the sentence's.
    const parsed = parts.map((part) => ({
      part,
      side:
        parse(part) ??
        (/^[)*]$/.test(String(part.at(-1))) ? parse(part.slice(0, -1)) : undefined) ??
        (part[0] === "(" ? parse(part.slice(1)) : undefined),
    }));
    const start = parsed.findIndex(({ side }) => side && "operator" in side);
    const { part = [], side: first } = parsed[start] ?? {};
    if (!first || isPeriod(first)) return [];
    // A result may come first, as in "0.68 = 5,121.3 / 7,491.5". In "Margin for 2022 = …" that is a label.
    const isResultFirst =
      start === 1 && parsed.length === 2 && tokens[0] === all[0] && !/^\d+ ?=/.test(statement.text);
    const others = isResultFirst ? parsed.slice(0, 1) : parsed.slice(start + 1);
    const text = part.map((token) => (typeof token === "string" ? token : token.text)).join(" ");
    return {
      sides: [first, ...others.flatMap(({ side }) => side ?? [])],
      text: text.replace(/(?<=\() | (?=\))/g, ""),
    };
  });
}

export function evaluate(expression: Expression, numberOf: (operand: Mention) => number): number {
  if (!("operator" in expression)) return numberOf(expression);
  const { operator, left, right } = expression;
  return OPERATIONS[operator](evaluate(left, numberOf), evaluate(right, numberOf));
}

/** An expression and the smaller ones in it. */
export function stepsOf(expression: Expression): Expression[] {
  return "operator" in expression
    ? [expression, ...stepsOf(expression.left), ...stepsOf(expression.right)]
    : [];
}

export function operandsOf(expression: Expression): Mention[] {
  return "operator" in expression
    ? [...operandsOf(expression.left), ...operandsOf(expression.right)]
    : [expression];
}

/** "2021-2022 = 5%" subtracts nothing. */
function isPeriod(expression: Expression): boolean {
  const [from, to, ...more] = operandsOf(expression).map(({ figure }) => figure);
  return Boolean(
    from && to && more.length === 0 && isDate(from) && isDate(to) && amountOf(from) < amountOf(to),
  );
}

/** Null stands for a word, which ends a stretch of arithmetic. */
function tokensOf({ text, mentions }: Statement): (Token | null)[] {
  const tokens: (Token | null)[] = [];
  let at = 0;
  const readUpTo = (end: number): void => {
    for (const [written] of text
      .slice(at, end)
      .toLowerCase()
      .matchAll(/\p{L}+|\S/gu)) {
      const last = tokens.at(-1);
      const isShareOf = written === "of" && last && typeof last === "object" && isPercent(last.figure);
      const sign = isShareOf ? "*" : SIGNS.find(([, words]) => words.test(written))?.[0];
      if (sign !== "") tokens.push(sign ?? null);
    }
  };
  for (const mention of mentions.toSorted((a, b) => a.figure.start - b.figure.start)) {
    const start = mention.figure.end - mention.text.length;
    // "Ages 18-64 is 60%" has a range.
    if (/^[-–]$/.test(text.slice(at, start)) && !/[=≈]/.test(text)) tokens.push(null);
    else readUpTo(start);
    // After an amount, a minus that touches the next one still subtracts it.
    if (/^[-−]/.test(mention.text) && tokens.at(-1) && typeof tokens.at(-1) === "object") tokens.push("+");
    tokens.push(mention);
    at = mention.figure.end;
  }
  readUpTo(text.length);
  return tokens;
}

function parse(tokens: readonly Token[]): Expression | undefined {
  const convert = (node: jsep.CoreExpression): Expression => {
    if (node.type === "Identifier") return tokens[Number(node.name.slice(1))] as Mention;
    if (node.type !== "BinaryExpression" || !(node.operator in OPERATIONS)) throw new SyntaxError();
    const [left, right] = [node.left, node.right].map((side) => convert(side as jsep.CoreExpression)) as [
      Expression,
      Expression,
    ];
    return { operator: node.operator as Operator, left, right };
  };
  try {
    return convert(
      jsep(
        tokens.map((token, index) => (typeof token === "string" ? token : `n${index}`)).join(" "),
      ) as jsep.CoreExpression,
    );
  } catch {
    return undefined;
  }
}
