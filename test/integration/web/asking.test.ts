import { describe, expect, it } from "vitest";
import { competent } from "../../stand-ins/colleague.js";
import { openAiFaults } from "../../stand-ins/openai.js";
import { accessibilityViolations } from "../../support/browser.js";
import { PRICING, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";
import {
  answered,
  ask,
  button,
  eventually,
  focused,
  holdMidAnswer,
  lastTurn,
  PHONE,
  QUESTION,
  questionBox,
  useBrowser,
} from "./visit.js";

const world = useScriptedStack({ MAX_ROUNDS: "2" });
const visit = useBrowser(() => world.stack.url);

describe("asking", () => {
  it("shows a first question as it happens, and then a follow-up", async () => {
    const writing = holdMidAnswer(world.model);
    const { page, faults } = await visit();
    await ask(page);

    await lastTurn(page).locator(".answer").getByText("Tidewatch").waitFor();
    expect(decodeURIComponent(page.url())).toBe(`${world.stack.url}/c/Guest/${QUESTION}`);
    expect(await page.getByRole("list", { name: "Sources" }).innerText()).toContain("tidewatch.example");
    expect(await accessibilityViolations(page)).toEqual([]);
    writing.open();
    await answered(page);
    await page.getByRole("heading", { name: "Validated", exact: true }).waitFor();
    await page.getByText("1 search").click();
    expect(await page.getByRole("list", { name: "Steps" }).innerText()).toContain(QUESTION);

    await page.getByLabel("How recent").selectOption("Past year");
    await ask(page, "What is the write latency of it?");
    await answered(page, 2);
    expect(await lastTurn(page).locator(".answer").innerText()).toContain("12 ms");
    const { turns } = await world.stack.client.conversation("Guest", QUESTION).turns();
    expect(turns[1]?.options).toEqual({ recency: "year" });
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(faults).toEqual([]);
  });

  it("sends on Enter, but not with Shift, while composing, or past the limit", async () => {
    const { page } = await visit(world.talk());
    await questionBox(page).fill("東京");
    await questionBox(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await questionBox(page).press("Shift+Enter");
    expect(await questionBox(page).inputValue()).toBe("東京\n");

    await ask(page, "x".repeat(4_003));
    expect(await page.getByRole("alert").innerText()).toContain("3 characters too long");
    expect(await page.getByRole("article").count()).toBe(0);
  });

  it("cancels a running turn, and goes on with the one queued behind it", async () => {
    const writing = holdMidAnswer(world.model);
    const { page } = await visit(world.talk());
    await ask(page);
    await writing.reached();
    await ask(page, "What is the write latency of Tidewatch?");
    await page.getByText("Question 2").waitFor();

    const first = page.getByRole("article").first();
    await button(first, "Cancel").press("Enter");
    await first.getByText("Cancelled.").waitFor();
    expect(await focused(page)).toBe("Ask again");
    await answered(page, 2);
  });

  it("says why a turn failed, and asks it again", async () => {
    world.model.failNext(openAiFaults.wrongKey(), { times: 9 });
    const talk = world.talk();
    const { page } = await visit(talk);
    await ask(page);
    await lastTurn(page).getByText("OPENAI_API_KEY").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    world.model.reset();
    await button(page, "Ask again").click();
    await answered(page, 2);
    expect((await talk.turns()).turns[1]?.retryOf).toBe(1);
  });

  it("keeps an unsent question through a change of topic and a reload, and from other users", async () => {
    const talk = world.talk();
    const { page } = await visit(talk);
    await page.getByText("What do you want to know?").waitFor();
    await page.route("**/turns", (route) => route.abort());
    await ask(page);
    await questionBox(page).fill("Half a thought");
    await page.getByRole("link", { name: "Soundcheck" }).click();
    const waiting = page.getByRole("link", { name: `${talk.name.topic} Not sent` });
    await waiting.waitFor();
    await page.reload();
    await waiting.click();
    await page.getByRole("heading", { name: QUESTION }).waitFor();
    expect(await questionBox(page).inputValue()).toBe("Half a thought");

    await button(page, "ada: change user").click();
    await page.getByLabel("Name").fill("bo");
    await button(page, "Continue").click();
    await page.getByText("Your first question starts one.").waitFor();
    expect(await questionBox(page).inputValue()).toBe("");
    await page.unroute("**/turns");
    await eventually(() => talk.turns().catch(() => null)).toMatchObject({ turns: [{ question: QUESTION }] });
  });
});

describe("the evidence", () => {
  it("leads by keyboard from a contradicted sentence to its quote, on a phone in the dark", async () => {
    const wrong = "The median write latency of Tidewatch is 200 ms.";
    world.script.research = () => ({ spoken: wrong, answer: `${wrong} [1]`, keyFacts: [] });
    const { page } = await visit(world.talk(), PHONE);
    await ask(page, "What is the write latency of Tidewatch?");
    await answered(page);
    await page.getByRole("heading", { name: "Contradicted by the sources" }).waitFor();
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport.width);
    expect(await accessibilityViolations(page)).toEqual([]);

    const scrolled = await page.evaluate("scrollY");
    await questionBox(page).pressSequentially("And");
    expect(await page.evaluate("scrollY")).toBe(scrolled);

    await button(page, "Contradicted: show the evidence").press("Enter");
    const sheet = page.getByRole("dialog", { name: "Evidence" });
    expect(await sheet.locator("mark").innerText()).toContain("12 ms");
    expect(await sheet.getByRole("link").getAttribute("href")).toBe(TIDEWATCH.url);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.keyboard.press("Escape");
    await eventually(() => page.locator(":focus").getAttribute("aria-label")).toBe(
      "Contradicted: show the evidence",
    );
  });

  it("charts each draft, and offers an open gap as the next question", async () => {
    const gap = "What does the hosted plan of Tidewatch cost?";
    world.script.coverage = () => ({ ...competent.coverage(), answered: "partly", missing: [gap] });
    world.results = (query) => (query.includes("hosted") ? [PRICING] : [TIDEWATCH]);
    const { page } = await visit(world.talk());
    await ask(page);
    await answered(page);
    await page
      .getByRole("img", { name: /^Question 1, draft 1: \d+\. Question 1, draft 2: \d+\.$/ })
      .waitFor();
    await page.getByText(/Draft \d scored \d+ and was set aside/).waitFor();

    await button(lastTurn(page), gap).click();
    await page.getByRole("heading", { name: gap }).waitFor();
  });

  it("keeps a hostile source, answer and question as text", async () => {
    const markup = '<img src="/taken" onerror="document.title=1"><script>document.title=1</script>';
    const links = "[Click](javascript:document.title=1) ![pixel](/taken)";
    const talk = world.talk();
    await talk.addDocument("<img src=x>.txt", new Blob([`${TIDEWATCH.text} ${markup} ${links}`]));
    world.results = () => [];
    world.script.research = () => ({
      spoken: markup,
      answer: `Tidewatch is a database. [1] ${markup} ${links}`,
      keyFacts: [markup],
    });
    const { page, faults } = await visit(talk);
    await ask(page, `${QUESTION} ${markup}`);
    await answered(page);
    await page.getByRole("list", { name: "Sources" }).getByRole("button").first().click();

    await page.getByRole("heading", { name: `${QUESTION} ${markup}` }).waitFor();
    expect(await page.getByRole("complementary", { name: "Evidence" }).innerText()).toContain(markup);
    expect(await page.locator("main").locator("img, script, .prose a").count()).toBe(0);
    expect(faults).toEqual([]);
  });

  it("sets right-to-left text in its own direction", async () => {
    const sentence = "صممت إيناس قاعدة البيانات عام 2019.";
    world.script.research = () => ({ spoken: sentence, answer: `${sentence} [1]`, keyFacts: [] });
    const { page } = await visit(world.talk());
    await ask(page, "من صمم Tidewatch؟");
    await answered(page);
    expect(await page.locator(".question h2:dir(rtl), .answer p:dir(rtl)").count()).toBe(2);
  });
});
