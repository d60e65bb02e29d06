import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function chromiumPath(): string {
  const found = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM_PATH ?? found.find(existsSync);
  if (!path) throw new Error("No Chromium was found. Install one, or set CHROMIUM_PATH.");
  return path;
}
