import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import type { ConversationClient, Turn } from "../../../client/index.js";
import { requestOf } from "../../stand-ins/openai.js";
import { buildPdf } from "../../support/files.js";
import { allEvents, useScriptedStack } from "../../support/scripted-stack.js";
import { flagsOf, userWith } from "../cli/command.js";

const world = useScriptedStack({ SEARCH_PROVIDER: "none", TTS_PROVIDER: "none", SUMMARY_EXCHANGES: "2" });
const QUESTION = "When does the museum close?";
const [SIX, NINE] = ["The museum closes at 6 pm.", "The museum closes at 9 pm."];
const DAMAGED = Buffer.from("%PDF-1.7 and no more");

const add = (talk: ConversationClient, text: string, name = "hours.txt") =>
  talk.addDocument(name, Buffer.from(text));
const cited = ({ research }: Turn) =>
  research?.sources.map(({ title, passage }) => `${title}: ${passage}`).sort();
const fileAt = (talk: ConversationClient, id: string, headers = {}) =>
  fetch(`${world.stack.url}${talk.path}/documents/${id}/file`, { headers });

/** Runs `change` and asks while no worker runs, so that the question surely finds the file unread. */
async function askAtOnce(talk: ConversationClient, change: () => Promise<unknown>): Promise<Turn> {
  await world.stack.stopWorker();
  await change();
  const { id } = await talk.submit(QUESTION);
  await world.stack.restartWorker();
  return (await allEvents(talk, id)).at(-1).data;
}

test("a name that is taken is told, citations tell the two apart, and one step leaves only the new", async () => {
  const talk = world.talk();
  const user = userWith(world.stack.env);
  const first = await add(talk, SIX);
  const path = user.write("hours.txt", NINE);
  expect((await user.run(["add", path, ...flagsOf(talk)])).stderr).toMatch(
    /already has a file named hours.txt.*--replace/s,
  );
  expect((await talk.documents())[1]).toMatchObject({ name: "hours.txt", nameTakenBy: first.id });
  expect(cited(await talk.ask(QUESTION))).toEqual([`hours.txt (2): ${NINE}`, `hours.txt: ${SIX}`]);

  await user.json("add", "--replace", path, ...flagsOf(talk));
  expect(await talk.documents()).toMatchObject([{ id: first.id, nameTakenBy: null, warnings: [] }]);
  expect(cited(await talk.ask(QUESTION))).toEqual([`hours.txt: ${NINE}`]);
});

describe("a replacement", () => {
  test("keeps the id, is waited for, the latest wins, a fork has it too, and old turns keep their quotes", async () => {
    const talk = world.talk();
    const { id } = await add(talk, SIX);
    const before = await talk.ask(QUESTION);
    let fork = talk;
    const after = await askAtOnce(talk, async () => {
      await talk.replaceDocument(id, Buffer.from("The museum closes at 7 pm."), { wait: false });
      expect(await talk.replaceDocument(id, Buffer.from(NINE), { wait: false })).toMatchObject({
        id,
        status: "pending",
      });
      fork = await talk.fork({ topic: "A fork", afterTurn: 1 });
    });
    expect(cited(after)).toEqual([`hours.txt: ${NINE}`]);
    expect(await talk.documents()).toMatchObject([{ id, status: "ready", replacedAt: expect.any(String) }]);
    expect(await (await talk.documentFile(id)).text()).toBe(NINE);
    expect(cited(await talk.turn(before.id))).toEqual([`hours.txt: ${SIX}`]);
    expect(cited(await fork.ask(QUESTION))).toEqual([`hours.txt: ${NINE}`]);
  });

  test("that is refused loses nothing", async () => {
    const talk = world.talk();
    const { id } = await add(talk, SIX);
    await add(talk, NINE, "summer.txt");
    await expect(talk.replaceDocument(id, DAMAGED)).rejects.toMatchObject({
      status: 422,
      message: /damaged/,
    });
    await expect(talk.replaceDocument(id, Buffer.from(NINE))).rejects.toMatchObject({ status: 409 });
    await expect(world.talk().replaceDocument(id, Buffer.from(NINE))).rejects.toMatchObject({ status: 404 });
    expect(await talk.document(id)).toMatchObject({
      status: "ready",
      error: expect.stringContaining("damaged"),
    });
    expect([await talk.documentText(id), await (await talk.documentFile(id)).text()]).toEqual([SIX, SIX]);
  });
});

test("a question says so if the file that it waited for could not be read", async () => {
  const talk = world.talk();
  const turn = await askAtOnce(talk, () => talk.addDocument("hours.pdf", DAMAGED, { wait: false }));
  expect(turn.warnings).toEqual([
    expect.stringMatching(/hours.pdf could not be read, so it was not searched.*damaged/),
  ]);
});

describe("the kept file", () => {
  test("is served whole, by range, and not again if it is unchanged", async () => {
    const talk = world.talk();
    // Past the 4 MB that are read from the store at once.
    const pdf = await buildPdf([SIX], { info: { Subject: randomBytes(2_500_000).toString("hex") } });
    const { id } = await talk.addDocument("hours.pdf", pdf);
    const whole = await fileAt(talk, id);
    expect(whole.headers.get("content-type")).toBe("application/pdf");
    expect(pdf.equals(Buffer.from(await whole.arrayBuffer()))).toBe(true);

    const part = await fileAt(talk, id, { range: "bytes=1-3" });
    expect([part.status, part.headers.get("content-range"), await part.text()]).toEqual([
      206,
      `bytes 1-3/${pdf.length}`,
      "PDF",
    ]);
    expect((await fileAt(talk, id, { range: `bytes=${pdf.length}-` })).status).toBe(416);
    const unchanged = { "if-none-match": whole.headers.get("etag"), "cache-control": "max-age=0" };
    expect((await fileAt(talk, id, unchanged)).status).toBe(304);
    expect((await fileAt(world.talk(), id)).status).toBe(404);
  });

  test("is never served as a page", async () => {
    const talk = world.talk();
    const { id } = await add(talk, "<html><p>Hello</p><script>alert(1)</script>", "page.html");
    expect(Object.fromEntries((await fileAt(talk, id)).headers)).toMatchObject({
      "content-type": "text/plain",
      "content-disposition": expect.stringMatching(/^attachment.*page.html/),
    });
  });

  test("is read again; one that was never kept is, once it is added again", async () => {
    const talk = world.talk();
    const { id } = await add(talk, SIX);
    const misread = (more = "") =>
      world.stack.database.rows(`UPDATE documents SET text = 'misread' ${more} WHERE id = $1`, [id]);
    await misread();
    await userWith(world.stack.env).json("documents", "reread", ...flagsOf(talk));
    expect(await talk.documentText(id)).toBe(SIX);

    await misread(", content = NULL, file_type = NULL");
    await expect(talk.readDocumentAgain(id)).rejects.toMatchObject({ status: 409 });
    expect((await fileAt(talk, id)).status).toBe(404);
    expect(await add(talk, SIX)).toMatchObject({ id, fileType: "text/plain" });
    expect(await talk.documentText(id)).toBe(SIX);
  });
});

test.each<[string, (talk: ConversationClient, id: string) => Promise<unknown>]>([
  ["deleted", (talk, id) => talk.deleteDocument(id)],
  ["replaced", (talk, id) => talk.replaceDocument(id, Buffer.from(NINE))],
])("a %s document comes back through neither history, recall nor the summary", async (_name, remove) => {
  world.script.summary = ({ summarySoFar, exchanges }) => ({
    summary: [summarySoFar ?? "", ...exchanges.flatMap(({ findings }) => findings)].join(" "),
  });
  const talk = world.talk();
  const { id } = await add(talk, SIX);
  await add(talk, "A ferry ticket costs 4 euros.", "ferry.txt");
  const FARE = "What does a ferry ticket cost?";
  for (const question of [QUESTION, FARE, FARE, QUESTION]) await talk.ask(question);
  expect((await talk.state()).summary).toMatch(/6 pm.*4 euros/s);

  await remove(talk, id);
  const { summary } = await talk.state();
  expect(summary).toContain("4 euros");
  expect(summary).not.toContain("6 pm");

  world.model.reset();
  for (const question of ["What did we find earlier about the museum?", FARE, FARE]) await talk.ask(question);
  expect(world.prompts("summary")).toHaveLength(3);
  expect(world.model.calls.map((call) => requestOf(call).input).join()).not.toContain("6 pm");
  expect(JSON.stringify(await talk.state())).not.toContain("6 pm");
});
