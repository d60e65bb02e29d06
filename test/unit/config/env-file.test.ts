import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readEnvFile } from "../../../lib/config/env-file.js";

const folder = mkdtempSync(join(tmpdir(), "soundcheck-env-"));
afterAll(() => rmSync(folder, { recursive: true }));

const TEXT = "PORT=9000\r\n# The data\r\nSOUNDCHECK_HOME=Zoë’s\r\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["UTF-8 as a shell script", Buffer.from('export PORT = 9000 # free\rSOUNDCHECK_HOME="Zoë’s"')],
])("reads a file saved in %s", (name, bytes) => {
  writeFileSync(join(folder, name), bytes);
  expect(readEnvFile(join(folder, name))).toEqual({ PORT: "9000", SOUNDCHECK_HOME: "Zoë’s" });
});

test("finds no settings in a missing file or a folder", () => {
  expect(readEnvFile(join(folder, "missing"))).toEqual({});
  expect(readEnvFile(folder)).toEqual({});
});
