import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gate, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";
import { flagsOf, userWith } from "./command.js";

const world = useScriptedStack();
const QUESTION = "Who designed Tidewatch?";
const user = () => userWith({ SOUNDCHECK_URL: world.stack.url });

it("adds a folder, goes on after a refusal, and lists and removes documents", async () => {
  const [ada, talk] = [user(), world.talk()];
  ada.write("notes/a-broken.pdf", "%PDF-1.7 and no more");
  ada.write("notes/deep/潮汐.md", "# Tides\n\nThey come twice a day.");
  ada.write("notes/photo.png", "not a document");
  ada.write("notes/.secret.txt", "Never uploaded.");
  const { code, stdout, stderr } = await ada.run(["add", ...flagsOf(talk), "notes"]);

  expect({ code, stdout }).toEqual({ code: 4, stdout: "Added 1 document, refused 1, skipped 1.\n" });
  expect(stderr).toMatch(
    /Skipped notes\/photo.png.*Refused notes\/a-broken.pdf.*Added notes\/deep\/潮汐.md/s,
  );
  expect((await ada.run(["documents", ...flagsOf(talk)])).stdout).toMatch(/1 passage +潮汐.md/);
  await ada.json("documents", "remove", "潮汐.md", ...flagsOf(talk));
  expect((await talk.documents()).filter(({ status }) => status === "ready")).toEqual([]);
});

it("forks by default from before the first turn that is still open", async () => {
  const talk = world.talk();
  await talk.ask(QUESTION);
  const searching = gate();
  world.results = () => searching.pass().then(() => [TIDEWATCH]);
  const running = await talk.submit("What is its write latency?");
  await talk.cancel((await talk.submit("Never asked?")).id);

  expect(await user().json("fork", "Early", ...flagsOf(talk))).toMatchObject({ afterTurn: 1 });
  await talk.cancel(running.id);
  searching.open();
});

it("lists, exports, forks and deletes a conversation", async () => {
  const ada = user();
  const talk = world.stack.client.conversation("Guest", "general");
  await ada.json("ask", QUESTION);
  const second = await talk.ask("What is its write latency?");

  const [topics, history, last, report] = await Promise.all([
    ada.run(["topics"]),
    ada.run(["history"]),
    ada.json("history", "--last", "1"),
    ada.run(["export"]),
    ada.run(["export", "--output", "all.json"]),
    ada.json("fork", "Second thoughts", "--after-turn", "1"),
  ]);
  expect(topics.stdout).toMatch(/ 2 +general\n/);
  expect(history.stdout).toMatch(/^1\. Who designed.*Ines Okafor.*\n2\. What is its.*Score \d+/s);
  expect(last).toEqual({ turns: [second] });
  expect(report.stdout).toMatch(/^# general.*Ines Okafor/s);
  expect(JSON.parse(readFileSync(join(ada.folder, "all.json"), "utf8")).turns).toHaveLength(2);

  expect(await ada.json("delete", "--topic", "general", "--yes")).toEqual({ deleted: "guest:general" });
  expect(readdirSync(join(ada.home, "audio"))).toEqual([]);
  expect((await world.stack.client.topics("Guest")).topics).toMatchObject([
    { name: "Second thoughts", turnCount: 1 },
  ]);
  expect(await ada.run(["history"])).toMatchObject({ code: 1, stdout: "" });
});

it("checks claims from flags, files and standard input", async () => {
  const ada = user();
  const claims = [
    "Tidewatch was designed by Ines Okafor in 2019.",
    "The median write latency of Tidewatch is 200 ms.",
  ];
  const files = [
    "--claims-file",
    ada.write("claims.txt", claims.join("\r\n\r\n")),
    "-f",
    ada.write("page.html", `<p>${TIDEWATCH.text}</p>`),
  ];
  const [fromFlags, fromFiles, piped] = await Promise.all([
    ada.json("check", claims[0], "--claim", claims[1], "--evidence", TIDEWATCH.text),
    ada.run(["check", ...files, "--strict"]),
    ada.run(["check", "--json"], { input: JSON.stringify({ claims, evidence: [TIDEWATCH.text] }) }),
  ]);

  expect(fromFlags.claims).toMatchObject([{ verdict: "supported" }, { verdict: "contradicted" }]);
  expect(JSON.parse(piped.stdout)).toEqual(fromFlags);
  expect(fromFiles.code).toBe(6);
  expect(fromFiles.stdout).toMatch(/✗ contradicted .*200 ms.*\n +The source says: .*12 ms/);
});

it("adds, runs, pauses, resumes and deletes a watch", async () => {
  const [ada, talk] = [user(), world.talk()];
  const watch = (...args: string[]) => ada.json("watch", ...args, ...flagsOf(talk));
  const { id } = await watch("add", QUESTION, "--cron", "0 8 1 1 *", "--time-zone", "Europe/Lisbon");
  const { stdout } = await ada.run(["watch", "list", ...flagsOf(talk)]);
  const [listed] = stdout.split(" ");

  expect(stdout).toContain("0 8 1 1 * in Europe/Lisbon · next run");
  expect(await watch("run", listed)).toMatchObject({ status: "done", askedBy: "watch", question: QUESTION });
  expect(await watch("pause", listed)).toMatchObject({ id, paused: true });
  expect(await watch("resume", id)).toMatchObject({ id, paused: false });
  await watch("delete", listed);
  expect(await talk.watches()).toEqual([]);
});

it("prints a feed's address, and makes and revokes a secret one", async () => {
  const [ada, talk] = [user(), world.talk()];
  await talk.ask(QUESTION);
  const feed = async (...flags: string[]) =>
    (await ada.run(["feed", ...flagsOf(talk), ...flags])).stdout.trim();
  const [plain, secret] = await Promise.all([feed(), feed("--secret")]);

  for (const url of [plain, secret]) expect(await (await fetch(url)).text()).toContain(QUESTION);
  await feed("--revoke");
  expect((await fetch(secret)).status).toBe(404);
});
