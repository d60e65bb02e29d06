import { spawn } from "node:child_process";
import { once } from "node:events";
import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../../lib/contract/limits.js";
import { createReader } from "../../../lib/documents/index.js";
import { UnreadableFileError } from "../../../lib/documents/reader.js";
import { buildPdf } from "../../support/files.js";
import { readingProcesses } from "../../support/reading-processes.js";

const file = (name: string, content: string | Buffer, signal = new AbortController().signal) => ({
  name,
  bytes: Buffer.from(content),
  signal,
});
const note = file("note.txt", "A note.");
const NOTE = { sections: [{ text: "A note." }], pages: null, warnings: [] };
/** Parsing HTML takes time with the square of its depth: hours, for this. */
const ENDLESS = "<div>".repeat(500_000);

const childrenOf = async (parent?: number) =>
  (await readingProcesses()).filter((child) => child.parent === parent).map(({ pid }) => pid);

/** Starts some reading, and finds the one process that it starts. */
async function withProcess<T>(start: () => T) {
  const before = await childrenOf(process.pid);
  const started = start();
  const pid = await vi.waitUntil(
    async () => (await childrenOf(process.pid)).find((child) => !before.includes(child)),
    20_000,
  );
  return { pid, started };
}

const untilGone = (pid: number) =>
  vi.waitFor(
    async () => expect((await readingProcesses()).map((child) => child.pid)).not.toContain(pid),
    20_000,
  );

test("one process reads file after file, past a refusal", async () => {
  const reader = createReader();
  const { pid, started } = await withProcess(() => reader.read(note));
  expect(await started).toEqual(NOTE);
  const running = await childrenOf(process.pid);
  await expect(reader.read(file("empty.txt", ""))).rejects.toBeInstanceOf(UnreadableFileError);
  expect(await reader.read(file("a.pdf", await buildPdf(["Page."])))).toMatchObject({ pages: 1 });
  expect(running).toContain(pid);
  expect(running).toEqual(expect.arrayContaining(await childrenOf(process.pid)));
});

test("a file that never ends stalls no other, and dies on abort", async () => {
  const reader = createReader();
  const cancel = new AbortController();
  const { pid, started } = await withProcess(() => reader.read(file("deep.html", ENDLESS, cancel.signal)));
  expect(await reader.read(note)).toEqual(NOTE);
  cancel.abort(new Error("Cancelled."));
  await expect(started).rejects.toThrow("Cancelled.");
  await untilGone(pid);
});

test("refuses a file that takes too long", async () => {
  await expect(createReader({ seconds: 1 }).read(file("deep.html", ENDLESS))).rejects.toThrow(/limit of 1 s/);
});

test("refuses a file that unpacks beyond the memory cap, outside the heap", async () => {
  const padded = await buildPdf([
    (pdf) => {
      const contents = pdf.ref({ Filter: "FlateDecode" });
      contents.end(deflateSync(Buffer.alloc(150_000_000, " "), { level: 1 }));
      Object.assign(pdf.page.dictionary.data, { Contents: contents });
    },
  ]);
  const reader = createReader({ memoryMegabytes: 250 });
  await expect(reader.read(file("padded.pdf", padded))).rejects.toThrow(/250 MB of memory/);
  expect(await reader.read(note)).toEqual(NOTE);
});

test("refuses a file over the size limit", async () => {
  const bytes = new Uint8Array(LIMITS.documentBytes + 1);
  await expect(createReader().read({ ...note, bytes })).rejects.toThrow(/limit of 100 MB/);
});

test("does not blame the file when something else kills the process", async () => {
  const { pid, started } = await withProcess(() => createReader().read(file("deep.html", ENDLESS)));
  process.kill(pid, "SIGKILL");
  await expect(started).rejects.toMatchObject({ name: "ProcessStopped", reason: "crash", status: "SIGKILL" });
});

test("a busy process dies with its parent", async () => {
  const script = `
    import { createReader } from "${new URL("../../../dist/lib/documents/index.js", import.meta.url)}";
    const reader = createReader();
    const read = (html) => reader.read({ name: "a.html", bytes: Buffer.from(html), signal: new AbortController().signal });
    await read("Started.");
    read("<div>".repeat(500_000));
    setTimeout(() => console.log("reading"));`;
  const parent = spawn(process.execPath, ["--input-type=module", "--eval", script]);
  onTestFinished(() => void parent.kill("SIGKILL"));
  await once(parent.stdout, "data");
  const [pid = 0] = await childrenOf(parent.pid);
  expect(pid).toBeGreaterThan(0);
  parent.kill("SIGKILL");
  await untilGone(pid);
});
