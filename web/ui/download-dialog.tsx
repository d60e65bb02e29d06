import type { VNode } from "preact";
import type { ExportFormat } from "../../client/index.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { Failure } from "./notice.js";
import { saveFile } from "./save-file.js";
import { useAction } from "./use-action.js";

const FORMAT_NAMES: Record<ExportFormat, string> = {
  docx: "Word",
  html: "Web page",
  md: "Markdown",
  json: "JSON",
};

interface Props<Format> {
  title: string;
  /** The file's name without its ending. */
  name: string;
  formats: Format[];
  load(format: Format): Promise<Blob | string>;
  onClose(): void;
}

export function DownloadDialog<Format extends ExportFormat>(props: Props<Format>): VNode {
  const { title, name, formats, load, onClose } = props;
  const { busy, error, run } = useAction();
  const save = async (format: Format): Promise<void> => {
    saveFile(`${name}.${format}`, new Blob([await load(format)]));
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="muted">Citations become footnotes, and each doubted claim keeps its verdict.</p>
      <Failure error={error} />
      <div class="choices">
        {formats.map((format) => (
          <Button
            key={format}
            icon="download"
            look="outlined"
            unavailable={busy}
            onClick={() => run(() => save(format))}
          >
            {FORMAT_NAMES[format]}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
