const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const PLAIN_STEPS = 4;
const CLEAR_LINE = "\r\x1b[K";

export interface Progress {
  update(bytes: number): void;
  end(): void;
}

export type StartProgress = (label: string, totalBytes: number) => Progress;

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">;

/** A bar on a terminal, and a few plain lines anywhere else. */
export function downloadProgress(terminal: Terminal, report: (message: string) => void): StartProgress {
  let introduced = false;
  return (label, totalBytes) => {
    if (!introduced)
      report("Downloading local models, once. To start without them, set LOCAL_MODELS=cached.");
    introduced = true;
    report(`Downloading ${label} (${megabytes(totalBytes)})`);
    return terminal.isTTY ? bar(terminal, totalBytes) : plainLines(report, label, totalBytes);
  };
}

function bar(terminal: Terminal, totalBytes: number): Progress {
  let drawnAt = Number.NEGATIVE_INFINITY;
  return {
    update(bytes) {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const filled = "█".repeat(Math.round(Math.min(1, bytes / totalBytes) * BAR_WIDTH));
      const line = `${filled.padEnd(BAR_WIDTH, "░")} ${megabytes(bytes)} of ${megabytes(totalBytes)}`;
      terminal.write(CLEAR_LINE + line.slice(0, terminal.columns - 1));
    },
    end: () => void terminal.write(CLEAR_LINE),
  };
}

function plainLines(report: (message: string) => void, label: string, totalBytes: number): Progress {
  let reported = 0;
  return {
    update(bytes) {
      const step = Math.floor(Math.min(1, bytes / totalBytes) * PLAIN_STEPS);
      if (step > reported) report(`${label}: ${(100 * step) / PLAIN_STEPS}%`);
      reported = step;
    },
    end() {},
  };
}

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}
