import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { findDocuments } from "../../../cli/input/walk.js";

function folderWith(...names: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "soundcheck-walk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "text");
  }
  return folder;
}

it("finds each document once, through links that loop or lead nowhere", () => {
  const folder = folderWith(
    "a/NOTES.MD",
    "b/NOTES.MD",
    ".git/log.txt",
    "node_modules/x/README.md",
    "logo.png",
  );
  symlinkSync(folder, join(folder, "b", "loop"));
  symlinkSync(join(folder, "gone"), join(folder, "broken.txt"));
  const { files, skipped } = findDocuments([folder]);

  expect(files).toEqual([join(folder, "a/NOTES.MD"), join(folder, "b/NOTES.MD")]);
  expect(skipped.map(({ path }) => path)).toEqual(
    ["broken.txt", "logo.png", "node_modules"].map((name) => join(folder, name)),
  );
});

it("takes a file that is named outright, whatever its name", () => {
  const path = join(folderWith(".plan"), ".plan");
  expect(findDocuments([path]).files).toEqual([path]);
});

it("refuses a folder without documents", () => {
  expect(() => findDocuments([folderWith("logo.png")])).toThrow("There is no PDF");
});
