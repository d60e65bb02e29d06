import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { newsPage, startSite } from "../../stand-ins/site.js";
import { buildPdf } from "../../support/files.js";
import { gate } from "../../support/scripted-stack.js";
import { startStack } from "../../support/stack.js";
import { answered, ask, button, eventually, lastTurn, useBrowser } from "./visit.js";

const site = await startSite();
const stack = await startStack({ FETCH_ALLOW_HOSTS: site.host });
afterAll(() => Promise.all([stack.stop(), site.close()]));
const visit = useBrowser(() => stack.url);
const QUESTION = "When does the museum close?";

async function choose(page: Page, label: string, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("a question waits for a file on its way, and its citation opens the file", async () => {
  const { page } = await visit(stack.client.conversation("ada", "slow upload"));
  const upload = gate();
  await page.route(/documents\?name=/, (route) => upload.pass().then(() => route.continue()));
  await choose(
    page,
    "Add files to this topic",
    "guide.pdf",
    await buildPdf(["Welcome.", "The museum closes at 6 pm."]),
  );
  await upload.reached();
  await page.getByRole("link", { name: "Soundcheck" }).click();
  await page.goBack();
  await ask(page, QUESTION);
  await lastTurn(page).getByText("Waiting for guide.pdf").waitFor();
  upload.open();
  await answered(page);

  await lastTurn(page).getByRole("list", { name: "Sources" }).getByRole("button").first().click();
  // A headless browser has no PDF viewer, so the tab is only asked where it was sent.
  await page.evaluate("window.tab = { location: {} }; window.open = () => window.tab; null");
  await button(
    page.getByRole("complementary", { name: "Evidence" }),
    "Open file at page 2 in a new tab",
  ).click();
  await eventually(() => page.evaluate("window.tab.location.href")).toMatch(/^blob:.*#page=2$/);

  const refused = gate();
  await page.route(/documents\?name=/, (route) => refused.pass().then(() => route.continue()));
  await choose(page, "Add files", "broken.pdf", Buffer.from("%PDF-1.7 no more"));
  await ask(page, "And the garden?");
  refused.open();
  await lastTurn(page).getByText("This waited for broken.pdf, which was not added.").waitFor();
  await page.reload();
  await button(page, "Send again").press("Enter");
  await answered(page, 2);
});

test("a name that is taken offers to replace the older file, and an address can be added", async () => {
  const talk = stack.client.conversation("ada", "taken name");
  const { id } = await talk.addDocument("hours.txt", Buffer.from("The museum closes at 6 pm."));
  const { page } = await visit(talk);
  await choose(page, "Add files to this topic", "hours.txt", Buffer.from("The museum closes at 9 pm."));
  await page.getByText("hours.txt (2)", { exact: true }).waitFor();
  await button(page, "Replace the older").click();
  await eventually(() => talk.documents()).toMatchObject([{ id, replacedAt: expect.any(String) }]);

  await button(page, "Add a web address to this topic").click();
  await page.getByLabel("Address of a page or file").fill(`${site.url}/fares`);
  await button(page, "Add").click();
  await page.getByRole("dialog").getByText("answered 404").waitFor();
  site.pages["/fares"] = newsPage("<p>A ferry ticket costs 4 euros.</p>");
  await button(page, "Add").click();
  await button(page, "Fetch Ferry fares again").waitFor();
});
