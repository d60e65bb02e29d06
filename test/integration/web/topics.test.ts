import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createToken, revokeToken } from "../../../lib/store/tokens.js";
import { startSpeechServer } from "../../stand-ins/speech-server.js";
import { accessibilityViolations } from "../../support/browser.js";
import { buildPdf } from "../../support/files.js";
import { gate } from "../../support/scripted-stack.js";
import { type Stack, startStack } from "../../support/stack.js";
import { answered, ask, button, eventually, heard, lastTurn, PHONE, useBrowser } from "./visit.js";

const NOTES = "The lighthouse at Skerry Point is 41 metres tall.";
const QUESTION = "How tall is the lighthouse at Skerry Point?";

// No model and no search: this is what a newcomer has.
let stack: Stack;
let speech: Awaited<ReturnType<typeof startSpeechServer>>;
beforeAll(async () => {
  speech = await startSpeechServer();
  stack = await startStack(speech.env);
});
afterAll(() => Promise.all([stack?.stop(), speech?.close()]));
const visit = useBrowser(() => stack.url);

async function answeredTopic(topic: string) {
  const talk = stack.client.conversation("ada", topic);
  await talk.addDocument("notes.pdf", await buildPdf([NOTES]));
  await talk.ask(QUESTION);
  return talk;
}

describe("a first visit", () => {
  it("says what a key would add, and offers an example that works without one", async () => {
    const { page, faults } = await visit();
    await page.getByText("Set OPENAI_API_KEY").first().waitFor();
    expect(await button(page, "Ask by voice").count()).toBe(0);
    expect(await accessibilityViolations(page)).toEqual([]);

    await button(page, /^Try an example/).click();
    await answered(page);
    expect(await lastTurn(page).locator(".answer").innerText()).toContain("640 million euros");
    await page.getByRole("heading", { name: "Validated", exact: true }).waitFor();
    await page.reload();
    await answered(page);
    expect(await page.getByLabel("Where to look").inputValue()).toBe("documents");
    expect(faults).toEqual([]);
  });

  it("creates a user and a topic, and refuses a name that cannot be one", async () => {
    const { page } = await visit(undefined, PHONE);
    await button(page, "Topics").click();
    await button(page, "Guest: change user").click();
    await page.getByLabel("Name").fill("Zoë");
    await button(page, "Continue").click();
    await button(page, "New topic").click();
    await page.getByLabel("Name").fill("..");
    await button(page, "Create").click();
    expect(await page.getByRole("alert").innerText()).toContain("has no letter or digit");
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByLabel("Name").fill("C# / 日本");
    await button(page, "Create").click();
    await page.reload();
    await page.getByRole("heading", { name: "C# / 日本" }).waitFor();
    expect(new URL(page.url()).pathname).toMatch(/^\/c\/Zo%C3%AB\//);
  });
});

describe("files", () => {
  it("are added by dropping, cited, and removed; a refused one says why", async () => {
    const { page } = await visit(stack.client.conversation("ada", "files"));
    await page.getByText("What do you want to know?").waitFor();
    const dataTransfer = await page.evaluateHandle((notes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([notes], "notes.txt"));
      return transfer;
    }, NOTES);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await button(page, "Remove notes.txt").waitFor();
    await ask(page, QUESTION);
    await answered(page);
    expect(await page.getByRole("list", { name: "Sources" }).innerText()).toContain("notes.txt");

    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Add files").click(),
    ]);
    await chooser.setFiles({
      name: "broken.pdf",
      mimeType: "application/pdf",
      buffer: Buffer.from("%PDF-1.7 no more"),
    });
    expect(await page.getByRole("alert").innerText()).toMatch(/^broken\.pdf was not added\. .*PDF/);

    await button(page, "Remove notes.txt").press("Enter");
    await button(page, "Remove notes.txt").waitFor({ state: "detached" });
    expect(await page.locator(".notebook :focus").count()).toBe(1);
  });
});

describe("a topic", () => {
  it("loads its past page by page, and empties when it is deleted elsewhere", async () => {
    const talk = stack.client.conversation("ada", "long");
    for (let number = 1; number <= 12; number++)
      await talk.cancel((await talk.submit(`Number ${number}?`)).id);
    const { page } = await visit(talk);
    await page.getByRole("heading", { name: "Number 12?" }).waitFor();
    expect(await page.getByRole("article").count()).toBe(10);
    await button(page, "Show earlier questions").click();
    await eventually(() => page.getByRole("article").count()).toBe(12);

    await talk.delete();
    await page.getByText("What do you want to know?").waitFor();
  });

  it("shows its files without its state, and keeps private a follow-up asked while it loads", async () => {
    const talk = stack.client.conversation("ada", "slow");
    await talk.addDocument("notes.txt", new Blob([NOTES]));
    await talk.cancel((await talk.submit(QUESTION, { scope: "documents" })).id);
    const { page } = await visit(talk);
    const listing = gate();
    await page.route(stack.url + talk.path, (route) => route.fulfill({ status: 503 }));
    await page.route(/\/turns\?before=/, (route) => listing.pass().then(() => route.continue()));
    await page.reload();
    await button(page, "Remove notes.txt").waitFor();

    await ask(page, "Where is it?");
    await page.getByText("Where is it?").waitFor();
    listing.open();
    await eventually(async () => (await talk.turns()).turns[1]?.options).toEqual({ scope: "documents" });
    await answered(page, 2);
  });

  it("is exported, forked and deleted", async () => {
    const talk = await answeredTopic("lighthouse");
    const { page } = await visit(talk);
    await button(page, "Export").click();
    const [report] = await Promise.all([page.waitForEvent("download"), button(page, "Markdown").click()]);
    expect(report.suggestedFilename()).toBe("lighthouse.md");
    expect(await text(await report.createReadStream())).toContain("41 metres");

    await button(page, "Fork").click();
    await page.getByRole("textbox", { name: "New topic" }).fill("second thoughts");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "second thoughts" }).waitFor();
    await page.getByRole("heading", { name: QUESTION }).waitFor();

    await button(page, "Delete topic").click();
    await button(page, "Delete").click();
    await page.getByRole("link", { name: /second thoughts/ }).waitFor({ state: "detached" });
    await page.getByRole("link", { name: /lighthouse/ }).click();
    await page.getByRole("heading", { name: QUESTION }).waitFor();
  });

  it("is watched, and has a feed", async () => {
    const talk = await answeredTopic("watched");
    const { page } = await visit(talk);
    await answered(page);
    await button(page, "Watch a question").click();
    await button(page, "Start watching").click();
    await button(page, "Run now").click();
    await page.getByText("Asked by a watch").waitFor();
    await page.getByText("Nothing has changed.").waitFor();
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();
    expect(await talk.watches()).toMatchObject([{ question: QUESTION, paused: true }]);
    await button(page, `Stop watching ${QUESTION}`).click();
    await eventually(() => talk.watches()).toEqual([]);

    await button(page, "Podcast feed").click();
    const feed = await fetch(await page.getByLabel("Feed address").inputValue());
    expect(await feed.text()).toContain(QUESTION);
  });
});

// Last, because the first token locks the server for good.
describe("with tokens", () => {
  it("signs in, plays audio, shows a PDF, shares the feed, and asks again once the token is revoked", async () => {
    const talk = await answeredTopic("private");
    const token = await createToken(stack.database, "ada");
    const tab = await visit(talk);
    const { page } = tab;
    await page.getByLabel("Access token").fill("mistyped");
    await button(page, "Sign in").click();
    expect(await page.getByRole("alert").innerText()).toContain("not valid");
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByLabel("Access token").fill(token);
    await button(page, "Sign in").click();
    await answered(page);
    await page.reload();
    await button(page, /^Listen/).click();
    await eventually(() => heard(tab).length).toBeGreaterThan(0);
    expect(await button(page, /change user/).count()).toBe(0);
    await button(page, "See it on the page").click();
    await page.locator(".pdf-sheet mark").getByText("41 metres").waitFor();
    await page.keyboard.press("Escape");

    await button(page, "Podcast feed").click();
    await button(page, "Make a secret address").click();
    const feed = await page.getByLabel("Feed address").inputValue();
    expect((await fetch(feed)).status).toBe(200);
    await button(page, "Revoke").click();
    await eventually(async () => (await fetch(feed)).ok).toBe(false);

    await page.keyboard.press("Escape");
    await page.route("**/turns", (route) => route.fulfill({ status: 429 }));
    await ask(page, "A private matter?");
    await button(page, "Send again").waitFor();
    await revokeToken(stack.database, token);
    await page.getByLabel("Access token").waitFor();
    expect(await page.getByText(QUESTION).count()).toBe(0);

    await page.getByLabel("Access token").fill(await createToken(stack.database, "bo"));
    await button(page, "Sign in").click();
    await page.getByRole("alert").waitFor();
    expect(await page.getByText("A private matter?").count()).toBe(0);
  });
});
