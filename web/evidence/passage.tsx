import "./passage.css";
import type { ComponentChildren, VNode } from "preact";
import type { Claim, Source } from "../../client/index.js";
import { workspace } from "../state/open.js";
import { excerptOf, placeOf } from "../text/sources.js";
import { Button } from "../ui/button.js";
import { WebLink } from "../ui/links.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";

interface Props {
  source: Source;
  /** Its quote is highlighted, if it is from this source. */
  claim?: Claim;
  /** Characters to show on either side of the quote. Default: the whole passage. */
  context?: number;
  children?: ComponentChildren;
}

export function Passage({ source, claim, context = Number.POSITIVE_INFINITY, children }: Props): VNode {
  const wanted = claim?.source === source.n ? claim.quote : null;
  const { before, quote, after } = excerptOf(source.passage, wanted, context);
  return (
    <figure class="passage">
      <blockquote dir="auto">
        {before}
        {quote && <mark class={claim?.verdict}>{quote}</mark>}
        {after}
      </blockquote>
      <figcaption>
        <span class="source-number">{source.n}</span>
        <span class="passage-origin">
          <cite dir="auto">{source.title}</cite> <bdi>{placeOf(source)}</bdi>
        </span>
        {children}
        <WebLink url={source.url}>Open page</WebLink>
        <OpenFile source={source} />
      </figcaption>
    </figure>
  );
}

/** Nothing if the file is gone, or is a web page, which its own link shows better. */
function OpenFile({ source: { documentId, page } }: { source: Source }): VNode | null {
  const { busy, error, run } = useAction();
  const list = workspace.value?.documents;
  const document = list?.all.value.find(({ id }) => id === documentId);
  if (!list || !document?.fileType || (document.url && !page)) return null;
  const file = document.replacedAt ? "latest file" : "file";
  return (
    <>
      <Button icon="document" unavailable={busy} onClick={() => run(() => list.open(document, page))}>
        {document.fileType === "application/pdf" ? `Open ${file} at page ${page ?? 1}` : `Save ${file}`}
      </Button>
      <Failure error={error} />
    </>
  );
}
