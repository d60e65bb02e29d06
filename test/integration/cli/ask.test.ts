import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { writeWav } from "../../../lib/audio/wav.js";
import { startGroq } from "../../stand-ins/groq.js";
import { openAiFaults } from "../../stand-ins/openai.js";
import { sendJson, startStandIn } from "../../stand-ins/server.js";
import { gate, named, page, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";
import { sine } from "../../support/sound.js";
import { flagsOf, userWith } from "./command.js";

const world = useScriptedStack();
const QUESTION = "Who designed Tidewatch?";
const user = () => userWith({ SOUNDCHECK_URL: world.stack.url });

describe("soundcheck ask, in a pipe", () => {
  it("prints the answer with its evidence, and saves the audio", async () => {
    world.results = () => [{ ...TIDEWATCH, publishedAt: "2024-05-06" }];
    const [ada, talk] = [user(), world.talk()];
    const { code, stdout, stderr } = await ada.run(["ask", ...flagsOf(talk), QUESTION]);

    expect(code).toBe(0);
    expect(stdout).toMatch(/^Tidewatch was designed by Ines Okafor in 2019. \[1\]/);
    for (const part of [TIDEWATCH.text, TIDEWATCH.url, "2024-05-06", "✓ supported", "Score 100/100"]) {
      expect(stdout).toContain(part);
    }
    expect(stdout + stderr).not.toContain("\x1b");
    expect(stderr).toContain("Searching for");
    const path = /^Audio: (.+)$/m.exec(stdout)?.[1] ?? "";
    const [turn] = (await talk.turns()).turns;
    expect(path.startsWith(ada.home)).toBe(true);
    expect(readFileSync(path).equals(Buffer.from(await (await talk.audio(turn.id)).arrayBuffer()))).toBe(
      true,
    );
  });

  it("leaves a report's outline waiting, for `plan` to replace, and `export` saves the report", async () => {
    const [ada, talk] = [user(), world.talk()];
    world.script.outline = () => ({ sections: [{ title: "Cost", question: "What does Tidewatch cost?" }] });
    const asked = await ada.run(["ask", ...flagsOf(talk), "--approve-plan", "Report on Tidewatch"]);
    expect(asked).toMatchObject({ code: 0, stdout: expect.stringContaining("1. Cost") });
    const behind = await talk.submit(QUESTION);
    expect((await talk.events(behind.id).next()).value.data.message).toContain("the outline of turn 1");
    await talk.cancel(behind.id);

    ada.write("outline.md", `## Design\n${QUESTION}`);
    const written = await ada.run(["plan", ...flagsOf(talk), "--outline", "outline.md"]);
    expect(written.stdout).toMatch(/Design.*Ines Okafor/s);
    expect(written.stderr).toContain("Finished “Design”");
    await ada.run(["export", ...flagsOf(talk), "--turn", "1", "--output", "report.docx"]);
    expect(readFileSync(join(ada.folder, "report.docx")).includes("word/footnotes.xml")).toBe(true);
  });

  it("reads standard input, passes the search options on, and prints exactly the turn", async () => {
    const [ada, talk] = [user(), world.talk()];
    const search = [
      "--scope",
      "web",
      "--recency",
      "any",
      "--exclude-domain",
      "A.example",
      "--exclude-domain",
      "b.example",
    ];
    const { stdout, stderr } = await ada.run(
      ["ask", ...flagsOf(talk), ...search, "--json", "--save-audio", "a.mp3"],
      {
        input: Buffer.from(`\ufeff${QUESTION}\r\n`, "utf16le"),
      },
    );

    const turn = JSON.parse(stdout);
    expect(turn).toEqual(await talk.turn(turn.id));
    expect(turn.question).toBe(QUESTION);
    expect(turn.options).toEqual({
      scope: "web",
      recency: "any",
      excludeDomains: ["a.example", "b.example"],
    });
    expect(stderr).toContain("Audio: a.mp3");
    expect(existsSync(join(ada.folder, "a.mp3"))).toBe(true);
  });

  it("lets no control character through, as text or as JSON", async () => {
    const noise = "\x1b]0;title\x07\x9b31m\x7f\u202e";
    world.results = () => [
      { ...page("tidewatch", `${TIDEWATCH.text} ${noise}`), title: `Tide${noise}watch` },
    ];
    const [ada, talk] = [user(), world.talk()];
    const notes = ada.write(`notes${noise}.txt`, "Tidewatch stores readings.");
    const asked = await ada.run(["ask", ...flagsOf(talk), "--file", notes, `${QUESTION} ${noise}`]);
    const listed = await ada.run(["history", ...flagsOf(talk), "--json"]);

    expect(asked.stdout).toContain("Ines Okafor");
    expect(asked.stdout + asked.stderr + listed.stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    expect(JSON.parse(listed.stdout).turns[0].question).toContain("\u202e");
  });

  it("asks once, though the reply to its request is lost", async () => {
    const talk = world.talk();
    const proxy = await startStandIn(async (call, response) => {
      const reply = await forward(call);
      response.writeHead(reply.status).end(Buffer.from(await reply.arrayBuffer()));
    });
    onTestFinished(proxy.close);
    const forward = ({ method, path, headers, raw }) =>
      fetch(world.stack.url + path, {
        method,
        headers: { "content-type": "application/json", "idempotency-key": headers["idempotency-key"] ?? "" },
        body: raw.length ? raw : undefined,
      });
    proxy.failNext(async (call, response) => sendJson(response, 502, await (await forward(call)).json()), {
      when: ({ method }) => method === "POST",
    });

    const turn = await userWith({ SOUNDCHECK_URL: proxy.url }).json("ask", ...flagsOf(talk), QUESTION);

    expect(proxy.calls.filter(({ method }) => method === "POST")).toHaveLength(2);
    expect((await talk.turns()).turns).toEqual([turn]);
  });

  it("ends quietly when nobody reads its output", async () => {
    const { child, ended } = user().start(["ask", ...flagsOf(world.talk()), QUESTION]);
    child.stdout.destroy();
    const { code, stderr } = await ended;

    expect(code).toBe(0);
    expect(stderr).not.toContain("EPIPE");
  });
});

describe("the exit code of soundcheck ask", () => {
  it("is 0 for an answer that is not validated, and 6 with --strict", async () => {
    world.results = () => [];
    const ask = (...flags: string[]) => user().run(["ask", ...flagsOf(world.talk()), ...flags, QUESTION]);
    const [lenient, strict] = await Promise.all([ask(), ask("--strict")]);

    expect(lenient).toMatchObject({ code: 0, stdout: expect.stringContaining("not validated") });
    expect(strict.code).toBe(6);
  });

  it("is 5 for a failed turn, with the cause", async () => {
    world.model.failNext(openAiFaults.wrongKey(), { times: 10 });
    const { code, stdout, stderr } = await user().run(["ask", ...flagsOf(world.talk()), "--json", QUESTION]);

    expect(code).toBe(5);
    expect(JSON.parse(stdout).status).toBe("failed");
    expect(stderr).toContain("OPENAI_API_KEY");
  });

  it("is 4 for a refused file, and nothing is asked", async () => {
    const ada = user();
    const { code, stderr } = await ada.run([
      "ask",
      ...flagsOf(world.talk()),
      "-f",
      ada.write("empty.pdf", ""),
      QUESTION,
    ]);

    expect(code).toBe(4);
    expect(stderr).toMatch(/Refused .*empty\.pdf: .*empty/);
    expect(world.model.calls).toEqual([]);
  });

  it("is 130 for Ctrl-C, which cancels the turn", async () => {
    const writing = gate();
    world.model.failNext(writing.pass, { when: named("research") });
    const talk = world.talk();
    const { child, ended } = user().start(["ask", ...flagsOf(talk), QUESTION]);
    await writing.reached();
    child.kill("SIGINT");

    expect(await ended).toMatchObject({ code: 130, stdout: "" });
    expect((await talk.turns()).turns).toMatchObject([{ status: "cancelled" }]);
  });
});

it("briefs on a file, and prints the script under its chapters", async () => {
  const ada = user();
  const file = ada.write("notes.txt", TIDEWATCH.text);
  const { code, stdout } = await ada.run([
    "brief",
    ...flagsOf(world.talk()),
    "--minutes",
    "1",
    "--file",
    file,
  ]);

  expect(code).toBe(0);
  expect(stdout).toMatch(/The findings\nValidator .*Researcher Tidewatch.* \[1\].*notes\.txt.*Audio: /s);
});

it("asks a recorded question, and shows what was heard", async () => {
  const groq = await startGroq({ transcript: QUESTION });
  onTestFinished(groq.close);
  await world.stack.restartWorker({ ...groq.env, TRANSCRIPTION_PROVIDER: "groq" });
  const ada = user();
  const { stdout } = await ada.run([
    "ask",
    ...flagsOf(world.talk()),
    "--audio",
    ada.write("q.wav", writeWav(sine(220, 1))),
  ]);

  expect(stdout).toContain(`Heard “${QUESTION}”\n\nTidewatch was designed by Ines Okafor`);
});
