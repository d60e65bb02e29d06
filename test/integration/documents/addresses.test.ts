import { afterAll, expect, test } from "vitest";
import type { ConversationClient } from "../../../client/index.js";
import { newsPage, redirectTo, serving, startSite } from "../../stand-ins/site.js";
import { buildPdf } from "../../support/files.js";
import { allEvents } from "../../support/scripted-stack.js";
import { startStack } from "../../support/stack.js";
import { flagsOf, userWith } from "../cli/command.js";

const QUESTION = "What does a ferry ticket cost?";
const fare = (euros: number) => `A ferry ticket costs ${euros} euros.`;
const farePage = (euros: number, head = "") => newsPage(`<p>${fare(euros)}</p>`, head);

const [site, inner] = [await startSite(), await startSite()];
const stack = await startStack({ FETCH_ALLOW_HOSTS: site.host });
afterAll(() => Promise.all([stack.stop(), site.close(), inner.close()]));

const topic = (name: string) => stack.client.conversation("reader", name);
const post = (talk: ConversationClient, body: unknown) =>
  fetch(`${stack.url}${talk.path}/documents?wait=true`, { method: "POST", body: JSON.stringify(body) });

test("a page is cited with its title, address and dates, and adding it again fetches it again", async () => {
  const [talk, url] = [topic("page"), `${site.url}/fares`];
  site.pages["/fares"] = farePage(4, '<meta property="article:published_time" content="2024-03-05">');
  const added = await (await post(talk, { url: `${url}#top` })).json();
  expect(added).toMatchObject({ name: "Ferry fares", url, status: "ready" });
  expect((await talk.ask(QUESTION)).research?.sources).toMatchObject([
    {
      kind: "document",
      title: "Ferry fares",
      url,
      publishedAt: "2024-03-05",
      fetchedAt: added.fetchedAt.slice(0, 10),
    },
  ]);

  site.pages["/fares"] = farePage(5);
  await talk.addAddress(url);
  expect(await talk.documents()).toMatchObject([{ id: added.id }]);
  expect(await talk.documentText(added.id)).toBe(`Ferry fares\n\n${fare(5)}`);
});

test("the command adds a PDF behind a redirect, which is kept and cited by page", async () => {
  const [talk, pdf] = [topic("pdf"), await buildPdf(["The bridge is closed.", fare(4)])];
  site.pages["/latest"] = redirectTo("/files/fares.pdf");
  site.pages["/files/fares.pdf"] = serving("application/octet-stream", pdf);
  const url = `${site.url}/latest`;
  const { documents } = await userWith(stack.env).json("add", url, ...flagsOf(talk));
  expect((await talk.ask(QUESTION)).research?.sources[0]).toMatchObject({ title: "fares.pdf", url, page: 2 });
  expect(Buffer.from(await (await talk.documentFile(documents[0].id)).arrayBuffer())).toEqual(pdf);
});

test.each([
  [{ url: "ftp://127.0.0.1/a" }, 400, /http or https/],
  [{ url: 7 }, 400, /http or https/],
  [{ url: `http://ada:secret@${site.host}/` }, 400, /user name or password/],
  [{ title: "A JSON file" }, 400, /needs a name/],
  [{ url: `${site.url}/missing` }, 422, /404/],
  [{ url: inner.url }, 422, /FETCH_ALLOW_HOSTS/],
])("%j is refused with the cause", async (body, status, reason) => {
  const response = await post(topic("refused"), body);
  expect([response.status, (await response.json()).detail]).toEqual([status, expect.stringMatching(reason)]);
  expect(inner.calls).toEqual([]);
});

test("a watch fetches the topic's addresses again, tells a change, and does not call a failed fetch no news", async () => {
  const talk = topic("watched");
  site.pages["/watched"] = farePage(4);
  const added = await talk.addAddress(`${site.url}/watched`);
  await talk.ask(QUESTION);
  const { id } = await talk.watch({ question: QUESTION, every: "1d" });
  const run = async () =>
    (await allEvents(talk, (await talk.controlWatch(id, "run")).lastRun.turnId)).at(-1).data;

  expect(await run()).toMatchObject({ status: "done", changes: { added: [], changed: [] } });
  const unchanged = await talk.document(added.id);
  expect([unchanged.replacedAt, unchanged.fetchedAt > added.fetchedAt]).toEqual([null, true]);

  site.pages["/watched"] = farePage(5);
  expect((await run()).changes.changed).toEqual([{ before: fare(4), after: fare(5) }]);

  delete site.pages["/watched"];
  expect(await run()).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/could not be fetched.*404/),
  });
  expect((await talk.ask(QUESTION)).research?.answer).toContain("5 euros");

  site.pages["/watched"] = farePage(5);
  expect(await run()).toMatchObject({ status: "done", changes: { added: [], changed: [] } });
});
