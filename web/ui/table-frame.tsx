import "./table-frame.css";
import type { ComponentChildren, VNode } from "preact";

const SHORT_LABEL = 12;
const AMOUNT = /^[\s\p{Sc}(+\-−–—]*(?:\d[\d\s.,]*)?[%)x×\s]*(?:million|billion|bn|[mk])?$/iu;

/** A table that is too wide scrolls sideways, by keyboard too, and its figures never break. */
export function TableFrame({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus
    <section class="table-frame" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** Each column's class: amounts are set flush right, and long labels are given room. */
export function columnClasses(rows: readonly (readonly string[])[]): (string | undefined)[] {
  return (rows[0] ?? []).map((_, column) => {
    const cells = rows.map((row) => row[column] ?? "");
    if (column === 0) return cells.some(({ length }) => length > SHORT_LABEL) ? "long-label" : undefined;
    return cells.every((cell) => AMOUNT.test(cell)) ? "amount" : undefined;
  });
}
