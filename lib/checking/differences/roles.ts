import { wordSet } from "../../text/words.js";
import { type Name, namesIn, overlaps } from "../reading/names.js";
import { type Statement, termsIn } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference, textOf } from "./difference.js";

/** Two names of one clause, and the words between them. */
interface Link {
  from: Name;
  by: string;
  to: Name;
}

/** Words that hold both ways between two names. */
const MUTUAL = wordSet("married marries met meets joined borders bordered with near beside or is was");

/** "Acme bought Initech" against "Initech bought Acme". */
export function roleDifferences({ claim, quoted }: Comparison): Difference[] {
  const stated = linksIn(quoted);
  return linksIn(claim)
    .filter((link) => stated.some((other) => isReverse(link, other)))
    .map(({ from, to }) =>
      contradiction(
        "roles",
        `The source has ${textOf(from, claim)} and ${textOf(to, claim)} the other way round.`,
      ),
    );
}

function isReverse(a: Link, b: Link): boolean {
  return a.by === b.by && overlaps(a.from, b.to) && overlaps(a.to, b.from) && !overlaps(a.from, b.from);
}

function linksIn(statement: Statement): Link[] {
  const names = namesIn(statement);
  return names.flatMap((from, index) => {
    const to = names[index + 1] ?? [];
    const [last, next] = [from.at(-1), to[0]];
    if (!last || !next || last.clause !== next.clause) return [];
    const between = statement.words.filter(({ start }) => start >= last.end && start < next.start);
    const isDirected = termsIn(between).length > 0 && !MUTUAL.has(between.at(-1)?.folded ?? "");
    return isDirected ? { from, by: between.map(({ folded }) => folded).join(" "), to } : [];
  });
}
