import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { findProgram } from "../../lib/local/programs/find.js";

// The headless shell has no browser window to draw, and runs the same tests in a fraction of the time.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "google-chrome",
  "google-chrome-stable",
  "chromium-browser",
];
const APPLICATIONS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

export function findChromium(): string | undefined {
  const installed = [...NAMES.map((name) => findProgram(name, ["/snap/bin"])), ...APPLICATIONS];
  return (
    process.env.CHROMIUM_PATH || installed.find((path) => path && existsSync(path)) || playwrightChromium()
  );
}

export function chromiumPath(): string {
  const path = findChromium();
  if (path && existsSync(path)) return path;
  throw new Error(
    "The browser tests need Chromium. Set CHROMIUM_PATH to one, or run: npx playwright-core install chromium",
  );
}

function playwrightChromium(): string | undefined {
  // Playwright is slow to load, and most tests that import this file never open a browser.
  const path = createRequire(import.meta.url)("playwright-core").chromium.executablePath();
  return existsSync(path) ? path : undefined;
}
