import { describe, expect, test } from "vitest";
import { buildDocx, wordParagraph, wordRun } from "../../support/files.js";
import { read, readParagraphs, readText } from "./read.js";

describe("HTML", () => {
  test("reads only what a visitor would read", async () => {
    const html = `<title>Bridge</title><style>.off { display: none } @media print { .ink { display: none } }</style>
      <nav>Home</nav><script>run()</script><p hidden>a</p><p style="DISPLAY: none">b</p><p class="x off">c</p>
      <p class="ink">It spans 10<sup>3</sup>&nbsp;m.<sup><a href="#n">[1]</a></sup><span style="font-size:0">d</span>
      <div aria-hidden="true"><p>Behind <b>a</b> dia<i>log</i>.</div><ol start="3"><li>Third<li>Fourth</ol>`;
    expect((await read("a.html", html)).sections).toEqual([
      { heading: "Bridge", text: "It spans 10³ m.\n\nBehind a dialog.\n\n3. Third\n\n4. Fourth" },
    ]);
  });

  test("reads an old page whose tags are never closed", async () => {
    const lines = Array.from({ length: 3_000 }, (_, index) => `Line ${index}`);
    expect(await readText("a.html", lines.join("<br><font>"))).toBe(lines.join("\n"));
  });

  test("is known by its content, whatever its name", async () => {
    expect(await readText("export.doc", "<!DOCTYPE html><p>One &amp; two")).toBe("One & two");
  });

  test("follows a declared charset", async () => {
    const meta = '<meta charset="shift_jis"><p>';
    expect(await readText("a.html", Buffer.concat([Buffer.from(meta), Buffer.from("93fa967b", "hex")]))).toBe(
      "日本",
    );
  });

  test("names each cell's column, through merged cells", async () => {
    const html = `<table><caption>Tolls</caption>
      <tr><th rowspan="2">Road<th colspan="2">Price<tr><th>Day<th>Night
      <tr><td rowspan="2">North<td>4<td>2<tr><td>5<td>3</table>`;
    expect(await readParagraphs("a.html", html)).toEqual([
      "Tolls",
      "Road: North; Price Day: 4; Price Night: 2",
      "Road: North; Price Day: 5; Price Night: 3",
    ]);
  });

  test("takes no header from a table of labels, or from one that lays out the page", async () => {
    const labels = "<table><tr><td>Owner<td>The state<tr><td>Colour<td>Grey</table>";
    const html = `<table><tr><td>Menu<td><h1>Facts</h1>${labels}</table>`;
    expect(await readParagraphs("a.html", html)).toEqual([
      "Menu",
      "Facts",
      "Owner | The state",
      "Colour | Grey",
    ]);
  });
});

describe("DOCX", () => {
  test("reads headings, tables and footnotes, whatever the file's name", async () => {
    const row = (...cells: string[]) =>
      `<w:tr>${cells.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join("")}</w:tr>`;
    const body = `${wordParagraph("Costs", "Heading1")}
      <w:p>${wordRun("It cost 6")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>
      <w:tbl>${row("Part", "Year", "Cost")}${row("Deck", "1930", "5")}</w:tbl>`;
    const footnotes = `<w:footnote w:id="1">${wordParagraph("In millions.")}</w:footnote>`;
    expect((await read("download", buildDocx(body, { footnotes }))).sections).toEqual([
      { heading: "Costs", text: "It cost 6\n\nPart: Deck; Year: 1930; Cost: 5" },
      { heading: "Notes", text: "1. In millions." },
    ]);
  });

  test("reads a text box once", async () => {
    const box = `<w:txbxContent>${wordParagraph("Boxed.")}</w:txbxContent>`;
    const body = `<w:p><w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>${box}</w:drawing></mc:Choice>
      <mc:Fallback><w:pict><v:shape><v:textbox>${box}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>`;
    expect(await readText("a.docx", buildDocx(body))).toBe("Boxed.");
  });

  test("reads tracked changes as accepted", async () => {
    const body = `<w:p><w:moveFrom>${wordRun(" today")}</w:moveFrom>${wordRun("It costs ")}
      <w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>${wordRun("7")}</w:ins>
      <w:moveTo>${wordRun(" today")}</w:moveTo></w:p>`;
    expect(await readText("a.docx", buildDocx(body))).toBe("It costs 7 today");
  });
});
