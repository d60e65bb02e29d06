import { expect, test } from "vitest";
import { downloadProgress } from "../../../lib/providers/local-models/files/progress.js";

function showTwoDownloads(isTTY: boolean) {
  const lines: string[] = [];
  const drawn: string[] = [];
  const terminal = { isTTY, columns: 80, write: (text) => drawn.push(text) > 0 };
  const start = downloadProgress(terminal, (line) => lines.push(line));
  for (const label of ["first", "second"]) {
    const progress = start(label, 10e6);
    for (const bytes of [5e6, 6e6, 10e6]) progress.update(bytes);
    progress.end();
  }
  return { lines, drawn };
}

test("a log gets plain lines, and is told once how to skip the wait", () => {
  const { lines, drawn } = showTwoDownloads(false);
  expect(lines.slice(1, 4)).toEqual(["Downloading first (10 MB)", "first: 50%", "first: 100%"]);
  expect(lines.filter((line) => line.includes("LOCAL_MODELS=cached"))).toEqual([lines[0]]);
  expect(drawn).toEqual([]);
});

test("a terminal gets a bar, which is cleared at the end", () => {
  const { lines, drawn } = showTwoDownloads(true);
  expect(drawn[0]).toContain(`${"█".repeat(12)}${"░".repeat(12)} 5 MB of 10 MB`);
  expect(drawn.at(-1)).toBe("\r\x1b[K");
  expect(lines.join()).not.toContain("%");
});
