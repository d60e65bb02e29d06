import { Decimal } from "decimal.js";
import jsep from "jsep";

const Exact = Decimal.clone({ precision: 34 });
const SHOWN_DIGITS = 12;
const LONGEST_EXPRESSION = 400;
const OPERATIONS = new Map<string, "plus" | "minus" | "times" | "div" | "pow">([
  ["+", "plus"],
  ["-", "minus"],
  ["*", "times"],
  ["/", "div"],
  ["**", "pow"],
]);
const HOW = "Use numbers, brackets and + - * / ^ only.";

/** The value of arithmetic that a model wrote, or why it has none. Nothing in it is ever run as code. */
export function calculate(expression: string): { value: string } | { problem: string } {
  if (expression.length > LONGEST_EXPRESSION) return { problem: "It is too long. Work it out in parts." };
  const plain = expression
    .replace(/(?<=\d),(?=\d{3}(?!\d))|\p{Sc}/gu, "")
    .replace(/[×÷−^]/g, (sign) => ({ "×": "*", "÷": "/", "−": "-" })[sign] ?? "**");
  try {
    const value = evaluate(jsep(plain) as jsep.CoreExpression);
    return { value: value.toSignificantDigits(SHOWN_DIGITS).toString() };
  } catch (error) {
    return { problem: error instanceof RangeError ? error.message : `It is not arithmetic. ${HOW}` };
  }
}

function evaluate(node: jsep.CoreExpression): Decimal {
  const of = (part: jsep.Expression): Decimal => evaluate(part as jsep.CoreExpression);
  if (node.type === "Literal" && typeof node.value === "number") return new Exact(node.raw);
  if (node.type === "UnaryExpression" && "+-".includes(node.operator)) {
    return of(node.argument).times(`${node.operator}1`);
  }
  const operation = node.type === "BinaryExpression" && OPERATIONS.get(node.operator);
  if (!operation) throw new SyntaxError();
  const value = of(node.left)[operation](of(node.right));
  if (!value.isFinite()) throw new RangeError("It has no value: it divides by zero, or is out of range.");
  return value;
}
