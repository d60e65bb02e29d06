import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";
import type { ConversationClient } from "../../../client/index.js";
import { addressOf } from "../../../web/state/address.js";
import { competent } from "../../stand-ins/colleague.js";
import { requestOf, streamReply } from "../../stand-ins/openai.js";
import type { StandIn } from "../../stand-ins/server.js";
import { type Browser, launchBrowser, type Tab } from "../../support/browser.js";
import { gate, named } from "../../support/scripted-stack.js";

export const QUESTION = "Who designed Tidewatch?";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" } as const;

/** One browser for a test file. Its pages play at eight times the speed, so that clips are heard to their end. */
export function useBrowser(serverUrl: () => string, ...flags: string[]) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser(...flags);
  });
  afterAll(() => browser?.close());

  return (talk?: ConversationClient, options?: BrowserContextOptions): Promise<Tab> => {
    const origins = [{ origin: serverUrl(), localStorage: [{ name: "soundcheck.speed", value: "8" }] }];
    const url = serverUrl() + (talk ? addressOf(talk.name) : "/");
    return browser.open(url, { storageState: { cookies: [], origins }, ...options });
  };
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const questionBox = (page: Page) => page.getByRole("textbox", { name: "Your question" });
export const lastTurn = (page: Page) => page.getByRole("article").last();
/** The name of the control that has the keyboard's focus. */
export const focused = (page: Page) =>
  page.evaluate<string>("document.activeElement.ariaLabel ?? document.activeElement.innerText.slice(0, 40)");
export const heard = ({ sounds }: Tab) => sounds.filter(({ type }) => type === "ended");

export async function ask(page: Page, question = QUESTION) {
  await questionBox(page).fill(question);
  await questionBox(page).press("Enter");
}

/** Waits as a screen reader would: for the announcement. */
export async function answered(page: Page, number = 1) {
  await page.getByRole("status").getByText(`Question ${number} is answered.`).waitFor();
}

/** Holds the next draft once its spoken version and the start of its written answer have been sent. */
export function holdMidAnswer(model: StandIn) {
  const writing = gate();
  const midway = { after: '"answer":"Tidewatch was designed', run: writing.pass };
  model.failNext(
    (call, response) =>
      streamReply(call, response, competent.research(JSON.parse(requestOf(call).input)), { midway }),
    { when: named("research") },
  );
  return writing;
}
