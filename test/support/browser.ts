import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { chromiumPath } from "./programs.js";

const LOOPBACK_ONLY = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export interface Sound {
  type: "playing" | "pause" | "ended" | "emptied" | "NotAllowedError";
  /** Tells the page's audio elements apart. */
  element: number;
  durationMs: number;
}

export interface Tab {
  page: Page;
  /** Every audio element's events, in order, across reloads. */
  sounds: Sound[];
  /** Uncaught errors, breaches of the content security policy and requests to other sites. */
  faults: string[];
}

export type Browser = Awaited<ReturnType<typeof launchBrowser>>;

export async function launchBrowser(...flags: string[]) {
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: [...LOOPBACK_ONLY, ...flags],
  });
  return {
    close: () => browser.close(),
    /** Opens an address in a fresh profile, which is closed when the test ends. */
    async open(url: string, options: BrowserContextOptions = {}): Promise<Tab> {
      const context = await browser.newContext({
        viewport: { width: 1360, height: 900 },
        reducedMotion: "reduce",
        ...options,
      });
      onTestFinished(() => context.close());
      const tab = await observe(await context.newPage(), new URL(url).origin);
      await tab.page.goto(url);
      return tab;
    },
  };
}

async function observe(page: Page, origin: string): Promise<Tab> {
  const tab: Tab = { page, sounds: [], faults: [] };
  page.on("pageerror", (error) => tab.faults.push(String(error)));
  page.on("request", (request) => new URL(request.url()).origin === origin || tab.faults.push(request.url()));
  await page.exposeFunction("reportSound", (sound: Sound) => tab.sounds.push(sound));
  await page.exposeFunction("reportFault", (fault: string) => tab.faults.push(fault));
  await page.addInitScript(`
    addEventListener("securitypolicyviolation", (event) => reportFault(event.violatedDirective));
    const { play } = HTMLMediaElement.prototype;
    const elements = [];
    const report = ({ type, target }) =>
      reportSound({ type, element: elements.indexOf(target), durationMs: target.duration * 1000 });
    HTMLMediaElement.prototype.play = function () {
      elements.push(this);
      // Capturing listeners run before the page's own, which load the next clip.
      for (const type of ["playing", "pause", "ended", "emptied"]) this.addEventListener(type, report, true);
      const started = play.call(this);
      started.catch(({ name }) => name === "NotAllowedError" && report({ type: name, target: this }));
      return started;
    };`);
  return tab;
}

/** The clips that began to sound while another had not stopped. */
export function overlaps(sounds: Sound[]): Sound[] {
  const sounding = new Set<number>();
  return sounds.filter(({ type, element }) => {
    if (type === "playing") return sounding.add(element).size > 1;
    sounding.delete(element);
    return false;
  });
}

/** What axe-core rates serious or critical on the page as it stands. */
export async function accessibilityViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
