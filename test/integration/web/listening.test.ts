import { describe, expect, it } from "vitest";
import type { ConversationClient } from "../../../client/index.js";
import { competent } from "../../stand-ins/colleague.js";
import { speechServerFaults } from "../../stand-ins/speech-server.js";
import { overlaps, type Tab } from "../../support/browser.js";
import { gate, useScriptedStack } from "../../support/scripted-stack.js";
import {
  answered,
  ask,
  button,
  eventually,
  heard,
  holdMidAnswer,
  lastTurn,
  QUESTION,
  useBrowser,
} from "./visit.js";

const world = useScriptedStack();
const visit = useBrowser(() => world.stack.url, "--autoplay-policy=document-user-activation-required");

const WHOLE_ANSWER =
  /^Tidewatch was designed by Ines Okafor in 2019\.\W*1\W*Tidewatch is a database for sensor readings\.\W*1\W*$/;
const playerOf = ({ page }: Tab) => page.getByRole("region", { name: "Player" });

/** The stand-in's clips last as long as their text, so their lengths tell them apart. */
async function expectHeard(tab: Tab, talk: ConversationClient) {
  const clips = (await talk.turns()).turns.flatMap(({ audio }) => audio);
  await eventually(() => heard(tab).length).toBe(clips.length);
  const nearly = clips.map(({ durationMs }) => expect.closeTo(durationMs, -2.5));
  expect(heard(tab).map(({ durationMs }) => durationMs)).toEqual(nearly);
  expect(overlaps(tab.sounds)).toEqual([]);
}

describe("listening", () => {
  it("starts before the answer is written, and plays two turns in order with no overlap", async () => {
    const writing = holdMidAnswer(world.model);
    const talk = world.talk();
    const tab = await visit(talk);
    await ask(tab.page);
    await ask(tab.page, "What is the write latency of Tidewatch?");
    await eventually(() => heard(tab).length).toBeGreaterThan(0);
    expect(await playerOf(tab).textContent()).toContain("Researcher");

    writing.open();
    await answered(tab.page, 2);
    await expectHeard(tab, talk);
    expect(await playerOf(tab).textContent()).toContain("Validator");
    expect(tab.faults).toEqual([]);
  });

  it("shows a turn from elsewhere in silence, and plays, pauses and skips it when asked", async () => {
    const talk = world.talk();
    const tab = await visit(talk);
    await tab.page.getByText("What do you want to know?").waitFor();
    const { audio } = await talk.ask(QUESTION);
    await answered(tab.page);
    expect(tab.sounds).toEqual([]);

    await button(tab.page, /^Listen/).click();
    await expectHeard(tab, talk);
    await button(playerOf(tab), "Speed 8×").click();
    await button(playerOf(tab), "Replay").click();
    await button(playerOf(tab), "Pause").click();
    await playerOf(tab).getByText(audio[0].text).waitFor();
    await button(playerOf(tab), "Next sentence").click();
    await playerOf(tab).getByText(audio[1].text).waitFor();
    expect(await tab.page.evaluate("navigator.mediaSession.metadata.title")).toBe(audio[1].text);
  });

  it("offers one play button when the browser blocks autoplay", async () => {
    const writing = gate();
    world.script.research = (input) => writing.pass().then(() => competent.research(input));
    const talk = world.talk();
    const tab = await visit(talk);
    await ask(tab.page);
    await lastTurn(tab.page).getByText("Question 1").waitFor();
    // Any look into the new page would count as a gesture, so only its requests and sounds are watched.
    await Promise.all([tab.page.reload(), tab.page.waitForRequest("**/events")]);
    writing.open();
    await eventually(() => tab.sounds.map(({ type }) => type)).toEqual(["NotAllowedError"]);

    await answered(tab.page);
    await playerOf(tab).getByRole("button").click();
    await expectHeard(tab, talk);
  });

  it("pauses when another tab starts to speak", async () => {
    const talk = world.talk();
    await talk.ask(QUESTION);
    const first = await visit(talk, { storageState: undefined });
    const second = await first.page.context().newPage();
    await second.goto(first.page.url());
    await button(first.page, /^Listen/).click();
    await button(second, /^Listen/).click();
    await button(playerOf(first), "Play").waitFor();
  });

  it("keeps the written answer when speech fails, and speaks it later", async () => {
    world.speech.failNext(speechServerFaults.quota, { times: 99 });
    const { page } = await visit(world.talk());
    await ask(page);
    await answered(page);
    expect(await lastTurn(page).locator(".answer").innerText()).toMatch(WHOLE_ANSWER);

    world.speech.reset();
    await button(page, "Speak again").click();
    await button(page, /^Listen/).waitFor();
    await button(page, "Speak again").waitFor({ state: "detached" });
  });
});

describe("catching up", () => {
  it("after a reload mid-turn doubles no text and replays no clip", async () => {
    const writing = holdMidAnswer(world.model);
    const talk = world.talk();
    const tab = await visit(talk);
    await ask(tab.page);
    await eventually(() => heard(tab).length).toBe(2);

    await tab.page.reload();
    await lastTurn(tab.page).locator(".answer").click();
    writing.open();
    await answered(tab.page);
    expect(await lastTurn(tab.page).locator(".answer").innerText()).toMatch(WHOLE_ANSWER);
    await expectHeard(tab, talk);
  });

  it("after the server restarts mid-turn hears every clip once, and sends a question that waited", async () => {
    const writing = holdMidAnswer(world.model);
    const talk = world.talk();
    const tab = await visit(talk);
    await ask(tab.page);
    await lastTurn(tab.page).locator(".answer").waitFor();

    await world.stack.restartApi(async () => {
      await tab.page.getByText("The connection is lost.").waitFor();
      await ask(tab.page, "What is the write latency of Tidewatch?");
      writing.open();
    });
    await answered(tab.page, 2);
    expect(await tab.page.locator(".answer").first().innerText()).toMatch(WHOLE_ANSWER);
    await expectHeard(tab, talk);
    expect(await tab.page.getByRole("alert").count()).toBe(0);
  });

  it("asks once when the reply to a question is lost", async () => {
    const talk = world.talk();
    const { page } = await visit(talk);
    let lost = 0;
    await page.route("**/turns", async (route) => {
      if (lost++ > 0) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await ask(page);
    await answered(page);
    await eventually(() => page.getByRole("article").count()).toBe(1);
    expect(lost).toBe(2);
    expect((await talk.turns()).turns).toHaveLength(1);
  });
});
