import "./passage.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Source } from "../../client/index.js";
import type { FoundTable } from "../../lib/text/table.js";
import { workspace } from "../state/open.js";
import { type Highlights, overlap, partsOf } from "../text/quotes.js";
import { placeOf } from "../text/sources.js";
import { Button } from "../ui/button.js";
import { WebLink } from "../ui/links.js";
import { Failure } from "../ui/notice.js";
import { columnClasses, TableFrame } from "../ui/table-frame.js";
import { useAction } from "../ui/use-action.js";

interface Props {
  source: Source;
  highlights: Highlights;
  /** Characters to show on either side of the quotes; a table then shows their rows alone. Default: all. */
  context?: number;
}

export function PassageText({ source, highlights, context = Number.POSITIVE_INFINITY }: Props): VNode {
  return (
    <blockquote class="passage-text">
      {partsOf(source.passage, highlights.quotes, context).map((part, index) =>
        Array.isArray(part) ? (
          <p key={index} dir="auto">
            {part.map(({ text, isQuoted }, at) => (isQuoted ? <mark key={at}>{text}</mark> : text))}
          </p>
        ) : (
          <SourceTable key={index} table={part} highlights={highlights} isBrief={Number.isFinite(context)} />
        ),
      )}
    </blockquote>
  );
}

function SourceTable(props: { table: FoundTable; highlights: Highlights; isBrief: boolean }): VNode {
  const { table, highlights, isBrief } = props;
  const element = useRef<HTMLTableElement>(null);
  const classes = columnClasses(table.rows);
  const rows = table.lines.map((line, index) => ({
    texts: table.rows[index] ?? [],
    isQuoted: highlights.quotes.some((quote) => overlap(quote, line)),
    atIssue: highlights.cells.filter((cell) => overlap(cell, line)),
  }));
  const shown =
    isBrief && rows.some(({ isQuoted }) => isQuoted) ? rows.filter(({ isQuoted }) => isQuoted) : rows;

  // In a wide table the cell at issue may be out of sight.
  useEffect(() => {
    const cell = element.current?.querySelector("mark")?.parentElement;
    const frame = element.current?.parentElement;
    if (cell && frame) frame.scrollLeft = cell.offsetLeft + cell.offsetWidth - frame.clientWidth;
  }, [highlights.cells[0]?.start, table.start]);

  const title = `${table.caption} ${table.unit === table.columns[0] ? "" : table.unit}`.trim();
  return (
    <>
      {title && (
        <p class="table-title" dir="auto">
          {title}
        </p>
      )}
      <TableFrame label={table.caption || "The source's table"}>
        <table ref={element} dir="auto">
          {table.columns.some(Boolean) && (
            <thead>
              <tr>
                {table.columns.map((heading, column) => (
                  <th key={column} scope="col" class={classes[column]}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {shown.map(({ texts: [label, ...values], isQuoted, atIssue }, index) => (
              <tr key={index} class={isQuoted ? "quoted" : undefined}>
                <th scope="row" class={classes[0]}>
                  {label}
                </th>
                {values.map((text, at) => (
                  <td key={at} class={classes[at + 1]}>
                    {atIssue.some(
                      (cell) => cell.text === text && cell.column === (table.columns[at + 1] ?? ""),
                    ) ? (
                      <mark>{text}</mark>
                    ) : (
                      text
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </TableFrame>
    </>
  );
}

/** Where a passage is from, with the ways to its original. */
export function Origin({ source, children }: { source: Source; children?: ComponentChildren }): VNode {
  return (
    <figcaption>
      <span class="source-number">{source.n}</span>
      <span class="passage-origin">
        <cite dir="auto" title={source.title}>
          {source.title}
        </cite>{" "}
        <bdi>{placeOf(source)}</bdi>
      </span>
      {children}
      <WebLink url={source.url}>Open page</WebLink>
      <OpenFile source={source} />
    </figcaption>
  );
}

/** Nothing if the file is gone, or is a web page, which its own link shows better. */
function OpenFile({ source: { documentId, page } }: { source: Source }): VNode | null {
  const { busy, error, run } = useAction();
  const list = workspace.value?.documents;
  const document = list?.all.value.find(({ id }) => id === documentId);
  if (!list || !document?.fileType || (document.url && !page)) return null;
  const file = document.replacedAt ? "latest file" : "file";
  const isPdf = document.fileType === "application/pdf";
  return (
    <>
      <Button
        icon={isPdf ? "link" : "download"}
        label={isPdf ? `Open ${file} at page ${page ?? 1} in a new tab` : `Save ${file}`}
        unavailable={busy}
        onClick={() => run(() => list.open(document, page))}
      />
      <Failure error={error} />
    </>
  );
}
