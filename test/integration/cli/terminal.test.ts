import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { PLAYERS } from "../../../cli/turns/players.js";
import { competent } from "../../stand-ins/colleague.js";
import { requestOf, streamReply } from "../../stand-ins/openai.js";
import { launchBrowser } from "../../support/browser.js";
import { gate, named, useScriptedStack } from "../../support/scripted-stack.js";
import { flagsOf, hasTerminal, userWith } from "./command.js";

const world = useScriptedStack();
const QUESTION = "Who designed Tidewatch?";
const CONTROL_C = "\x03";
/** The server sends text in batches, so of a paused draft only the first is sure to be shown. */
const FIRST_WORDS = "Tidewatch was";

/** Every player that the command knows is this script, so a test never makes a sound. */
function listener(script: string) {
  const user = userWith({ SOUNDCHECK_URL: world.stack.url });
  const [player] = Object.keys(PLAYERS).map((name) =>
    user.write(`bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755),
  );
  user.env.PATH = dirname(player) + delimiter + process.env.PATH;
  return user;
}

/** Holds the next draft back after its first sentence. */
function pauseWriting() {
  const writing = gate();
  world.model.failNext(
    (call, response) =>
      streamReply(call, response, competent.research(JSON.parse(requestOf(call).input)), {
        midway: { after: "2019. [1] Tidewatch", run: writing.pass },
      }),
    { when: named("research") },
  );
  return writing;
}

describe.runIf(hasTerminal)("on a terminal", () => {
  it("lets a report's outline be edited and approved in a chat", async () => {
    const [ada, talk] = [listener("true"), world.talk()];
    world.script.outline = () => ({ sections: [{ title: "Cost", question: "What does Tidewatch cost?" }] });
    ada.write("edit", '#!/bin/sh\necho Editing; read question; printf "## Design\\n$question" > "$1"', 0o755);
    const terminal = ada.inTerminal(["chat", ...flagsOf(talk)], { EDITOR: "./edit" });

    for (const [shown, typed] of [
      ["›", "/report Tidewatch"],
      ["[e]dit", "e"],
      ["Editing", QUESTION],
      ["[e]dit", "a"],
    ]) {
      await terminal.shows(shown);
      terminal.type(`${typed}\r`);
    }
    await terminal.shows("Ines Okafor");
    expect((await talk.turns()).turns[0].outline).toEqual([{ title: "Design", question: QUESTION }]);
  });

  it("streams the answer and plays each clip as it comes, in order and one at a time", async () => {
    const ada = listener('mkdir sounding || touch overlapped; cat "$1" >> heard; rmdir sounding');
    const [talk, writing, heard] = [world.talk(), pauseWriting(), ada.write("heard", "")];
    const terminal = ada.inTerminal(["ask", ...flagsOf(talk), QUESTION]);

    await terminal.shows(FIRST_WORDS);
    await expect.poll(() => readFileSync(heard).length, { timeout: 30_000 }).toBeGreaterThan(0);
    writing.open();
    const { code, stdout } = await terminal.ended;

    const [turn] = (await talk.turns()).turns;
    const clips = await Promise.all(
      turn.audio.map(async (clip) =>
        Buffer.from(await (await world.stack.client.clipAudio(clip)).arrayBuffer()),
      ),
    );
    expect(code).toBe(0);
    const sound = readFileSync(heard);
    expect(sound.length).toBe(Buffer.concat(clips).length);
    expect(sound.equals(Buffer.concat(clips))).toBe(true);
    expect(readdirSync(ada.folder)).not.toContain("overlapped");
    expect(stdout).toContain("\x1b[32m");
    expect(terminal.text()).not.toContain("Audio:");
    expect(
      terminal
        .text()
        .split("\n")
        .filter((line) => line.length > 60),
    ).toEqual([]);
  });

  it("saves the audio when no player works, and heeds NO_COLOR", async () => {
    const terminal = listener("exit 1").inTerminal(["ask", ...flagsOf(world.talk()), QUESTION], {
      NO_COLOR: "1",
    });
    const { code, stdout } = await terminal.ended;

    expect(code).toBe(0);
    expect(terminal.text()).toMatch(/Audio: .*turn-1\.mp3/);
    expect(stdout.split("\x1b").filter((rest) => /^\[[\d;]*m/.test(rest))).toEqual([]);
  });

  it("chats: Ctrl-C cancels a turn, the next is answered, and the page shows it all", async () => {
    await world.stack.client.conversation("Grace", "Tides").ask(QUESTION);
    const terminal = listener("exit 0").inTerminal(["chat"]);

    await terminal.shows("User [");
    terminal.type("Grace\r");
    await terminal.shows("1  Tides");
    await terminal.shows("Topic [Tides]");
    terminal.type("1\r");
    await terminal.shows("Where you left off");
    await terminal.shows("Ines Okafor");
    await terminal.shows("› ");

    pauseWriting();
    terminal.type("When was Tidewatch designed?\r");
    await terminal.shows(FIRST_WORDS);
    terminal.type(CONTROL_C);
    await terminal.shows("Cancelled.");
    await terminal.shows("› ");

    terminal.type("What is its write latency?\r");
    await terminal.shows("Claims");
    await terminal.shows("› ");
    terminal.type(CONTROL_C);
    expect((await terminal.ended).code).toBe(0);

    const { turns } = await world.stack.client.conversation("Grace", "Tides").turns();
    expect(turns.map(({ status }) => status)).toEqual(["done", "cancelled", "done"]);
    const browser = await launchBrowser();
    onTestFinished(browser.close);
    const { page } = await browser.open(`${world.stack.url}/c/Grace/Tides`);
    const last = page.getByRole("article").filter({ hasText: "What is its write latency?" });
    expect(await last.innerText()).toContain("12 ms");
  });

  it("asks before it deletes", async () => {
    const talk = world.talk();
    await talk.setDefaults({ scope: "web" });
    const reply = async (keys: string) => {
      const terminal = listener("exit 0").inTerminal(["delete", ...flagsOf(talk)]);
      await terminal.shows("[y/N]");
      terminal.type(keys);
      await terminal.ended;
    };

    await reply("\r");
    await expect(talk.state()).resolves.toMatchObject({ turnCount: 0 });
    await reply("y\r");
    await expect(talk.state()).rejects.toMatchObject({ status: 404 });
  });
});

it("chats from a pipe, a line a question, and outlives a bad line", async () => {
  const [ada, talk] = [listener("exit 1"), world.talk()];
  ada.write("my notes.txt", "Tidewatch is written in Zig.");
  const input = `/nonsense\n/add 'my notes.txt'\n\n${QUESTION}\n/quit\nNever asked?\n`;
  const { code, stderr } = await ada.run(["chat", ...flagsOf(talk)], { input });

  expect(code).toBe(0);
  expect(stderr).toContain("There is no /nonsense.");
  expect(await talk.documents()).toMatchObject([{ name: "my notes.txt" }]);
  expect((await talk.turns()).turns).toMatchObject([{ question: QUESTION, status: "done" }]);
});
