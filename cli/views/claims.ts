import type { CheckResult, Claim, Verdict } from "../../client/index.js";
import type { Look, Style } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";

export const MARKS: Record<Verdict, { sign: string; style: Style }> = {
  supported: { sign: "✓", style: "green" },
  contradicted: { sign: "✗", style: "red" },
  unsupported: { sign: "?", style: "yellow" },
};

function claimLines({ text, verdict, source, quote, cell, calculation, note }: Claim, look: Look): string[] {
  const { sign, style } = MARKS[verdict];
  const lead = `  ${sign} ${verdict}`.padEnd(18);
  const citation = source === null ? "" : ` ${look.paint("cyan", `[${source}]`)}`;
  const said = verdict === "contradicted" ? (cell ?? quote) : quote;
  const adds = said && !calculation && !oneLine(text).includes(oneLine(said));
  const remarks = [adds && `The source says: “${oneLine(said)}”`, calculation, note];
  return [
    ...look.wrap(oneLine(text) + citation, look.paint(style, lead)),
    ...remarks.flatMap((remark) => (remark ? look.wrap(look.paint("dim", remark), " ".repeat(18)) : [])),
  ];
}

export function claimsView({ claims }: CheckResult, look: Look): string[] {
  return claims.flatMap((claim) => claimLines(claim, look));
}
