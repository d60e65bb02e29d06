import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { parseHTML } from "linkedom";
import { marked } from "marked";
import { expect, it } from "vitest";
import { asDocx } from "../../../api/formats/paper/docx.js";
import { asHtml } from "../../../api/formats/paper/html.js";
import { asMarkdown } from "../../../api/formats/paper/markdown.js";
import { turnPaper } from "../../../api/formats/paper/paper.js";
import { read } from "../documents/read.js";

const SOURCES = [
  { n: 1, kind: "document", documentId: "d", title: "audit.pdf", page: 4, passage: "" },
  { n: 2, kind: "web", title: "City *news*", url: "https://city.example/a?b=1&c=2", passage: "" },
];
const CLAIMS = [
  { text: "It opened in 2004.", verdict: "supported", source: 1, quote: "traffic began in 2004" },
  { text: "It cost 460 million.", verdict: "contradicted", source: 2, quote: "cost 640 million" },
  { text: "It is loved.", verdict: "unsupported", source: null, quote: null, origin: "spoken" },
];
const ANSWER = `## Summary

It opened in 2004 [1][2]. It cost **460** million [1].

### Parts

3. Deck
   - Steel
4. Towers

| Year | Cars |
| --- | --- |
| 2023 | 9,000 [2] |`;

function paperOf({
  answer = ANSWER,
  question = "Report on the bridge",
  sources = SOURCES,
  claims = CLAIMS,
} = {}) {
  return turnPaper({
    number: 1,
    question,
    status: "done",
    depth: "deep",
    language: "en",
    createdAt: "2026-01-02T00:00:00Z",
    warnings: ["Half was read."],
    research: { answer, sources },
    validation: { score: 40, validated: false, assessment: "One figure is wrong.", claims, gaps: [] },
  });
}

it("writes Markdown with a footnote for each citation, and a verdict after each doubted claim", () => {
  const markdown = asMarkdown(paperOf());
  expect(markdown).toContain("**Score 40 of 100, not validated.** One figure is wrong.\n\n**Warning:** Half");
  expect(markdown).toContain(
    "## Summary\n\nIt opened in 2004.[^1][^2] It cost **460** million.[^3] (✗ Contradicted. The source says: “cost 640 million”)[^4]",
  );
  expect(markdown).toContain("### Parts\n\n3. Deck\n\n   - Steel\n4. Towers");
  expect(markdown).toContain("| 2023 | 9,000[^5] |");
  expect(markdown).toContain("## Other claims in doubt\n\n- It is loved. (? Unsupported");
  expect(markdown).toContain("[^1]: audit.pdf, page 4. “traffic began in 2004”\n");
  expect(markdown).toContain("[^4]: [City \\*news\\*](<https://city.example/a?b=1&c=2>).\n");
});

it("writes a page whose marks and notes lead to each other", () => {
  const { document } = parseHTML(asHtml(paperOf()));
  const marks = [...document.querySelectorAll("[role=doc-noteref]")];
  const notes = marks.map((mark) => document.querySelector(mark.getAttribute("href")));
  expect(notes.map((note) => note.textContent.slice(0, 4))).toEqual(["audi", "City", "audi", "City", "City"]);
  expect(notes.map((note) => note.lastChild.getAttribute("href"))).toEqual(marks.map(({ id }) => `#${id}`));
  expect(document.querySelector("main").textContent).toContain("2004.1,2 It cost 460 million.3 (");
  expect(document.querySelector("mark").textContent).toContain("640 million");
});

it("writes a Word file with footnotes of Word's own, which another reader opens", async () => {
  const bytes = await asDocx(paperOf({ question: "Report\u0007 <w:p>" }));
  const parts = unzipSync(bytes);
  expect(strFromU8(parts["word/document.xml"]).match(/<w:footnoteReference /g)).toHaveLength(5);
  expect(strFromU8(parts["word/_rels/footnotes.xml.rels"])).toContain("https://city.example/a?b=1&amp;c=2");
  const text = JSON.stringify(await read("report.docx", bytes));
  for (const words of ["Report <w:p>", "3. Deck", "9,000", "Contradicted", "traffic began in 2004"])
    expect(text).toContain(words);
});

it("keeps anyone's text as text", () => {
  const bits = [
    "<img src=x>",
    "[a]",
    "(",
    "javascript:x)",
    "!",
    "[1]",
    ".",
    "`",
    "\\",
    "\n",
    " ",
    "&lt;",
    "|",
    "# ",
  ];
  const texts = fc.array(fc.constantFrom(...bits)).map((chosen) => chosen.join(""));
  fc.assert(
    fc.property(texts, texts, (text, answer) => {
      const sources = [{ ...SOURCES[1], n: 1, title: text, url: "javascript:alert(1)" }];
      const claims = [{ text, verdict: "contradicted", source: 1, quote: text }];
      const paper = paperOf({ question: `Q ${text}`, answer, sources, claims });
      // This parser knows no footnotes, and would take their definitions for links'.
      const markdown = asMarkdown(paper).replace(/^\[\^\d+\]: /gm, "");
      for (const html of [asHtml(paper), `<html>${marked.parse(markdown)}</html>`]) {
        const { document } = parseHTML(html);
        expect(document.querySelectorAll("img, a:not([role])")).toHaveLength(0);
        expect(document.querySelector("h1").textContent.trim()).toBe(paper.title);
      }
    }),
    { numRuns: 300 },
  );
});
