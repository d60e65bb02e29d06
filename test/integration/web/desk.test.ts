import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { competent } from "../../stand-ins/colleague.js";
import { accessibilityViolations } from "../../support/browser.js";
import { buildPdf } from "../../support/files.js";
import { printed, printRows } from "../../support/pdf-tables.js";
import { gate, LICENCE, PRICING, page, useScriptedStack } from "../../support/scripted-stack.js";
import { answered, ask, button, eventually, focused, heard, lastTurn, PHONE, useBrowser } from "./visit.js";

const world = useScriptedStack({ MAX_ROUNDS: "2", DAILY_TOKENS_PER_USER: "1000000" });
const visit = useBrowser(() => world.stack.url);
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const CONTRADICTED = "Contradicted: show the evidence";

const accounts = await buildPdf([
  "Norvik makes cartons. The new mill cost 640 million euros.",
  printed((print) => {
    print("Statement of Income", 40, 100, { bold: true, size: 12 });
    printRows(
      print,
      130,
      [440, 520],
      [
        ["($ million)", "2022", "2023"],
        ["Net sales", "8,000", "8,400"],
        ["Cost of sales", "6,100", "6,350"],
        ["Gross profit", "1,900", "2,050"],
      ],
    );
  }),
]);

async function topicWithAccounts() {
  const talk = world.talk();
  await talk.addDocument(`${"Norvik_annual_report_".repeat(8)}.pdf`, accounts);
  return talk;
}

async function expectSound(page: Page) {
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(page.viewportSize()?.width);
  expect(await accessibilityViolations(page)).toEqual([]);
}

async function copied(page: Page) {
  await button(page, "Copy").press("Enter");
  await button(page, "Copied").waitFor();
  return page.evaluate<string>("navigator.clipboard.readText()");
}

it("keeps a verdict with its claim and its cell, and shows them on the page of the PDF", async () => {
  const wrong = "The new mill cost 460 million euros.";
  const table =
    "| $ million | 2022 | 2023 |\n|-|-|-|\n| Net sales | 8,000 | 8,400 |\n| Cost of sales | 6,100 | 6,530 |";
  const growth = "Net sales rose 5% from 2022 to 2023, from $8,000 million to $8,400 million.";
  world.script.research = () => ({
    spoken: "Norvik makes cartons.",
    answer: `## Overview\n\n${wrong} [1]\n\n${table}\n\n${growth}\n\n## Summary\n\n${wrong} [1]`,
    keyFacts: [wrong],
  });
  world.script.verdicts = ({ claims, passages }, request) => {
    const quote = "| Net sales | 8,000 | 8,400 |";
    const source = passages.find(({ text }) => text.includes(quote))?.n;
    const isGrowth = (n: number) => claims.find((claim) => claim.n === n).text === growth;
    const { verdicts } = competent.verdicts(null, request);
    return {
      verdicts: verdicts.map((own) =>
        isGrowth(own.n) ? { n: own.n, source, quote, verdict: "supported" } : own,
      ),
    };
  };
  const talk = await topicWithAccounts();
  await talk.ask("What were Norvik's net sales, and the cost of the mill?", { scope: "documents" });
  const { page, faults } = await visit(talk, CLIPBOARD);
  await answered(page);
  expect(await page.locator(".claimed.contradicted").allInnerTexts()).toEqual([wrong, "6,530", wrong, wrong]);
  const copy = await copied(page);
  expect(copy.match(/460 million euros\. \[1\] \(Contradicted\. [^)]*640 million/g)).toHaveLength(2);
  expect(copy).toMatch(/\| 6,100 \| 6,530 \(Contradicted\. [^|]*6,350/);
  await page.locator(".key-facts li").selectText();
  expect(await page.evaluate("String(getSelection())")).toMatch(/460 million.*Contradicted.*640 million/s);

  const evidence = page.getByRole("complementary", { name: "Evidence" });
  const marks = (selector: string) => evidence.locator(selector).allInnerTexts();
  await button(page.getByRole("cell"), CONTRADICTED).press("Enter");
  await evidence.getByText("Page 2 of 2").waitFor();
  await eventually(() => marks(".pdf-sheet mark")).toEqual(["Cost of sales", "6,100", "6,350"]);
  expect(await marks("mark.cell")).toEqual(["6,350"]);
  await expectSound(page);
  await page.keyboard.press("Escape");
  expect(await focused(page)).toBe(CONTRADICTED);

  await page.locator(".answer").getByText(growth).click();
  await button(evidence, /^8,400 Net sales · 2023/).press("Enter");
  await eventually(() => marks("mark.cell")).toEqual(["8,400"]);
  await button(evidence, "Show as text").press("Enter");
  expect(
    await evidence
      .getByRole("row", { name: /Net sales/ })
      .locator("mark")
      .innerText(),
  ).toBe("8,400");

  await page.setViewportSize(PHONE.viewport);
  await button(page.getByRole("dialog"), "Close").press("Enter");
  await button(page.locator(".key-facts"), CONTRADICTED).press("Enter");
  await eventually(() => page.locator(".pdf-sheet mark").allInnerTexts()).toEqual([
    "The new mill cost 640 million euros",
  ]);
  await expectSound(page);
  expect(faults).toEqual([]);
});

it("says that it is revising, keeps the evidence open, and shows what it corrected", async () => {
  const cost = (figure: number) => `The bridge cost ${figure} million euros.`;
  const years = Array.from({ length: 9 }, (_, index) => 2015 + index);
  const wide = [
    ["Toll", ...years],
    ["-", ...years.map(() => "-")],
    ["Cars", ...years.map(() => "1,234,567")],
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
  world.results = () => [page("bridge", `${cost(640)}\n\n${wide}`)];
  const revising = gate();
  world.script.research = async ({ review }) => {
    if (review) await revising.pass();
    const sentence = cost(review ? 640 : 460);
    return { spoken: sentence, answer: `${sentence} [1]\n\n${wide}`, keyFacts: [] };
  };
  const tab = await visit(world.talk(), PHONE);
  await ask(tab.page, "What did the bridge cost?");
  await revising.reached();
  await tab.page.locator(".progress").getByText("Revising").waitFor();
  await button(tab.page, CONTRADICTED).press("Enter");
  const sheet = tab.page.getByRole("dialog", { name: "Evidence" });
  await sheet.getByText("The researcher is revising this answer.").waitFor();

  revising.open();
  await sheet.getByRole("list", { name: "What the revision changed" }).waitFor();
  expect(await sheet.locator(".judged-text").innerText()).toBe(cost(460));
  await tab.page.keyboard.press("Escape");
  await answered(tab.page);
  await tab.page.reload();
  await answered(tab.page);
  expect(await tab.page.locator(".corrected :is(del, ins)").allTextContents()).toEqual([
    "was 460",
    " now 640",
  ]);

  const frame = tab.page.locator(".answer").getByRole("region", { name: "Table" });
  const lines = await frame
    .getByText("1,234,567")
    .evaluateAll((all) => all.map((cell) => cell.getClientRects().length));
  expect(lines).toEqual(years.map(() => 1));
  await frame.press("ArrowRight");
  await eventually(() => frame.evaluate((element) => element.scrollLeft)).toBeGreaterThan(0);
  await expectSound(tab.page);
});

it("checks a draft against the topic's files, with the source's figure beside each wrong one", async () => {
  const { page, faults } = await visit(await topicWithAccounts(), { ...PHONE, ...CLIPBOARD });
  const draft =
    "Norvik makes cartons. The new mill cost 460 million euros [1].\n\nIts owner collects violins.";
  await button(page, "Check a draft").press("Enter");
  await page.getByLabel("Your draft").fill(draft);
  await page.reload();
  await button(page, "Check a draft").press("Enter");
  await eventually(() => button(page, "Check").isEnabled()).toBe(true);
  await expectSound(page);
  await button(page, "Check").press("Enter");

  await page.getByRole("status").getByText("1 contradicted · 1 unsupported · 1 supported").waitFor();
  expect(await page.locator(".correction").innerText()).toContain("640 million euros");
  expect(await focused(page)).toBe("Edit");
  expect(await copied(page)).toMatch(
    /460 million euros\. \[1\] \(Contradicted.*640.*violins\. \(Unsupported/s,
  );
  await expectSound(page);
  await button(page, CONTRADICTED).press("Enter");
  await page.locator(".pdf-sheet mark").getByText("640 million").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Edit").press("Enter");
  expect(await page.getByLabel("Your draft").inputValue()).toBe(draft);
  expect(faults).toEqual([]);
});

it("lets a report's outline be edited, follows its sections and steps, and downloads it", async () => {
  const sections = [
    { title: "History", question: "Who designed Tidewatch?" },
    { title: "Cost", question: "What does the hosted plan of Tidewatch cost?" },
  ];
  world.results = (query) => (/hosted/i.test(query) ? [PRICING] : [LICENCE]);
  world.script.outline = () => ({ sections });
  const researching = gate();
  world.script.research = async (input) => {
    if (!input.question.includes("hosted")) return competent.research(input);
    const steps = [{ action: "calculate", input: "40 * 12", within: "" }];
    if (!input.stepsTaken?.length) return { steps, spoken: "", answer: "", keyFacts: [] };
    return researching.pass().then(() => competent.research(input));
  };
  const { page } = await visit(world.talk(), PHONE);
  await button(page, "Report").press("Enter");
  await ask(page, "Should we adopt Tidewatch?");
  await button(page, "Remove section 1").press("Enter");
  await button(page, "Add a section").press("Enter");
  await eventually(() => focused(page)).toBe("Title of section 2");
  await page.keyboard.type("Terms");
  await page.getByLabel("Question of section 2").fill("Under which licence is Tidewatch released?");
  await button(page, "Move section 2 up").press("Enter");
  await page.reload();
  expect(await page.getByLabel("Title of section 1").inputValue()).toBe("Terms");
  await expectSound(page);
  await button(page, "Write the report").press("Enter");

  await eventually(() => page.getByRole("list", { name: "Sections" }).innerText()).toMatch(
    /Terms\s+Done\s+Cost\s+Researching/,
  );
  await page.getByText("1 calculation").press("Enter");
  await page.getByRole("list", { name: "Steps" }).getByText("40 * 12").waitFor();
  await expectSound(page);
  researching.open();
  await answered(page);
  expect(await page.locator(".answer h3").allInnerTexts()).toEqual(["Summary", "Terms", "Cost"]);

  await button(lastTurn(page), "Download").press("Enter");
  const [report] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Markdown").press("Enter"),
  ]);
  expect(await text(await report.createReadStream())).toMatch(/## Cost\s+.*40 dollars a month\.?\[\^\d\]/);
  await eventually(() => focused(page)).toBe("Download");

  const { today } = await world.stack.client.usage("ada");
  await button(page, "Topics").press("Enter");
  await button(page, /^Usage: tokens today \d+%$/).press("Enter");
  await page
    .getByText(`${(today.inputTokens + today.outputTokens).toLocaleString("en")} of 1,000,000`)
    .waitFor();
  await expectSound(page);
});

it("makes a briefing, whose transcript follows the voice, jumps, and leads to the evidence", async () => {
  const talk = await topicWithAccounts();
  const tab = await visit(talk, PHONE);
  const { page } = tab;
  await button(page, "Notebook").press("Enter");
  await button(page, "Make a briefing").press("Enter");
  await page.getByLabel("Length").selectOption("1 minute");
  await button(page, "Begin").press("Enter");
  await answered(page);
  await eventually(() => heard(tab).length).toBeGreaterThan(0);
  await button(page, "Stop listening").press("Enter");

  const transcript = page.getByRole("list", { name: "Transcript" });
  const { audio, chapters } = (await talk.turns()).turns[0];
  expect(await transcript.getByRole("heading").allInnerTexts()).toEqual(chapters.map(({ title }) => title));
  await expectSound(page);
  // From here a clip is cued but never sounds, so the player stays on the line that it is sent to.
  await page.evaluate("HTMLMediaElement.prototype.play = async () => {}; null");
  await transcript.locator(".line").first().press("Enter");
  const current = transcript.locator("[aria-current=true]");
  expect(await current.innerText()).toContain(audio[0].text);
  await page.setViewportSize({ width: 800, height: 500 });
  for (const _ of audio.slice(1)) await button(page, "Next sentence").press("Enter");
  await eventually(() => current.innerText()).toContain(audio.at(-1).text);
  await eventually(() => transcript.evaluate((list) => list.scrollTop)).toBeGreaterThan(0);

  await button(transcript, "Supported: show the evidence").first().press("Enter");
  await page.locator(".pdf-sheet mark").first().waitFor();
});
