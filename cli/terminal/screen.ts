// All that the command writes passes through here. Results go to standard output, the rest to standard error.
import { Look, type Style } from "./look.js";
import { printable, printableCopy, printableJson } from "./safe.js";

/** Turns data into lines. It is only ever handed text that is safe to print. */
export type View<Data> = (data: Data, look: Look) => string[];

const { stdout, stderr } = process;

/** The lines at the foot of the terminal that are redrawn as work goes on. */
let liveLines: string[] = [];

export const canRedraw: boolean = Boolean(stderr.isTTY) && process.env.TERM !== "dumb";

/** A command's result: as JSON if asked, else through its view. */
export function show<Data>(data: Data, view: View<Data>, { json }: { json?: boolean } = {}): void {
  write(stdout, json ? [printableJson(data)] : view(printableCopy(data), Look.of(stdout)));
}

/** A result that is one piece of text. It is never wrapped, so that it can be copied. */
export function print(text: string): void {
  write(stdout, [printable(text)]);
}

export function note(message: string, style: Style = "dim"): void {
  write(stderr, [Look.of(stderr).paint(style, printable(message))]);
}

export function reportError(message: string): void {
  live([]);
  note(message, "red");
}

/** Replaces the live lines, which must fit the terminal's width. Of too many, the last are shown. */
export function live(lines: string[]): void {
  if (!canRedraw) return;
  const shown = lines.slice(-Math.max((stderr.rows || 24) - 2, 1));
  const erase = liveLines.length > 0 ? `\r\x1b[${liveLines.length}A\x1b[J` : "";
  stderr.write(erase + joined(shown));
  liveLines = shown;
}

function write(stream: NodeJS.WriteStream, lines: string[]): void {
  const kept = liveLines;
  live([]);
  stream.write(joined(lines));
  live(kept);
}

function joined(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** `soundcheck history | head` is no error, and must still stop the servers that it started. */
export function ignoreClosedPipes(): void {
  stderr.on("error", () => {});
  stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") return;
    reportError(`The output cannot be written (${code}).`);
    process.exitCode = 1;
  });
}

export async function flush(): Promise<void> {
  for (const stream of [stdout, stderr]) await new Promise((resolve) => stream.write("", resolve));
}
