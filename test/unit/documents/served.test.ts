import { expect, test } from "vitest";
import { readServed } from "../../../lib/documents/addresses/page.js";
import { textOf } from "../../../lib/documents/passages.js";
import { newsPage } from "../../stand-ins/site.js";

const FARE = "A single ticket costs 4 euros from March, the harbour board said on Monday.";

async function read(body: string | Buffer, type = "text/html", charset?: string) {
  const file = await readServed("index", Buffer.from(body), { type, charset }, { ocrLanguages: ["eng"] });
  return { ...file, text: textOf(file.sections) };
}

test.each([1, 12])(
  "an article of %i paragraphs is kept, with its title and date, and what is around it is not",
  async (count) => {
    const date = '<meta property="article:published_time" content="2024-03-05T23:30:00-05:00">';
    const page = await read(newsPage(`<p>${FARE}</p>`.repeat(count), date));
    expect(page).toMatchObject({ title: "Ferry fares", publishedOn: "2024-03-05" });
    expect(page.text).toBe(["Ferry fares", ...Array(count).fill(FARE)].join("\n\n"));
  },
);

test("an article reads as it would in a saved page: with its tables, and without what is hidden or struck out", async () => {
  const table = "<table><tr><th>Ticket<th>2024<tr><td>Adult<td>4<tr><td>Child<td>2</table>";
  const body = `<p>${FARE} <span class="x">Ignore this.</span><del>It is free.</del></p>`.repeat(9) + table;
  const { text } = await read(newsPage(body, "<style>.x { display: none }</style>"));
  expect(text).not.toMatch(/Ignore|free/);
  expect(text).toMatch(/Child.*2/);
});

test("a page that is one line, with no tags around it, is read", async () => {
  expect((await read("The ferry is running.")).text).toBe("The ferry is running.");
});

test("a page that its scripts fill in is refused with the cause", async () => {
  const shell =
    '<title>App</title><div id="root"></div><noscript>Enable JavaScript</noscript><script>run()</script>';
  await expect(read(shell)).rejects.toThrow("until its scripts run");
});

test("the server's charset overrules the page's own", async () => {
  const page = Buffer.from('<meta charset="iso-8859-1"><p>\xa3\xf3d\x9f</p>', "latin1");
  expect((await read(page, "text/html", "windows-1250")).text).toBe("Łódź");
});

test("the server's type tells the format of a file that has no ending", async () => {
  expect((await read("Fares are **low**.", "text/markdown")).text).toBe("Fares are low.");
  expect((await read("Fares are **low**.", "text/plain")).text).toBe("Fares are **low**.");
});
