import { describe, expect, test } from "vitest";
import { buildDocx, buildOpenDocument, buildZip, wordParagraph, wordRun } from "../../support/files.js";
import { fixture, read, readFixture, readParagraphs, readText } from "./read.js";

test.each(["docx", "odt", "rtf", "epub"])(
  "a lease saved as %s reads as its program shows it",
  async (type) => {
    const paragraphs = await readParagraphs("download", fixture(`terms.${type}`));
    // LibreOffice's EPUB export itself drops the raising.
    expect(paragraphs).toContain(`Notice is 60 days. ${type === "epub" ? "106" : "10⁶"}`);
    expect(paragraphs.at(-1)?.split("\n")).toEqual([
      "Table 1: Tolls",
      "(in millions)",
      "| Road | Price Day | Price Night |",
      "| --- | --- | --- |",
      "| North | 4 | 2 |",
      "| Süd € | 5 | 3 |",
    ]);
  },
);

test.each(["docx", "odt", "rtf"])("a list in %s counts on after a paragraph", async (type) => {
  expect(await readFixture(`terms.${type}`)).toContain("1. One\n\n2. Two\n\nBetween\n\n3. Three");
});

describe("DOCX", () => {
  test("reads headings, tables and footnotes, whatever the file's name", async () => {
    const row = (...cells: string[]) =>
      `<w:tr>${cells.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join("")}</w:tr>`;
    const body = `${wordParagraph("Costs", "Heading1")}
      <w:p>${wordRun("It cost 6.")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>
      <w:tbl>${row("Part", "Year", "Cost")}${row("Deck", "1930", "5")}</w:tbl>`;
    const footnotes = `<w:footnote w:id="1">${wordParagraph("In millions.")}</w:footnote>`;
    expect((await read("download", buildDocx(body, { footnotes }))).sections).toEqual([
      {
        heading: "Costs",
        text: "It cost 6.\n\n| Part | Year | Cost |\n| --- | --- | --- |\n| Deck | 1930 | 5 |",
      },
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

  test("leaves out words that are struck out once or twice", async () => {
    expect(await readFixture("lease.docx")).toBe(
      "The notice period is 60 days.\n\nThe deposit is 500 euros.",
    );
  });

  test("numbers paragraphs as Word does", async () => {
    const text = await readFixture("rules.docx");
    expect(text.match(/^Rule \d: \w+/gm)).toEqual(["Rule 4: Oars", "Rule 5: Guests", "Rule 6: Dogs"]);
  });

  test("numbers headings and clauses through their styles and levels", async () => {
    const level = (depth: number, format: string, text: string, style = "") =>
      `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${style}<w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "upperRoman", "Article %1", '<w:pStyle w:val="H1"/>')}
      ${level(1, "decimal", "%1.%2")}${level(2, "lowerLetter", "(%3)")}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
    const styles = `<w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/>
      <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:outlineLvl w:val="0"/></w:pPr></w:style>`;
    const clause = (depth: number, text: string) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>${wordRun(text)}</w:p>`;
    const body = [
      wordParagraph("Rent", "H1"),
      clause(1, "It is due."),
      wordParagraph("Term", "H1"),
      clause(1, "It ends:"),
      clause(2, "in May;"),
      clause(2, "or on notice."),
      clause(1, "It renews."),
    ];
    expect((await read("a.docx", buildDocx(body.join(""), { numbering, styles }))).sections).toEqual([
      { heading: "Article I Rent", text: "I.1 It is due." },
      {
        heading: "Article II Term",
        text: "II.1 It ends:\n\n(a) in May;\n\n(b) or on notice.\n\nII.2 It renews.",
      },
    ]);
  });

  test("an italic number stays level, and a style can raise or strike", async () => {
    const run = (look: string, text: string) => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
    const style = (id: string, look: string) =>
      `<w:style w:type="character" w:styleId="${id}"><w:rPr>${look}</w:rPr></w:style>`;
    const styles = style("Up", '<w:vertAlign w:val="superscript"/>') + style("Gone", "<w:strike/>");
    const body = `<w:p>${run("<w:i/>", "5")}${wordRun(" m")}${run('<w:rStyle w:val="Up"/>', "2")}${run('<w:rStyle w:val="Gone"/>', "x")}</w:p>`;
    expect(await readText("a.docx", buildDocx(body, { styles }))).toBe("5 m²");
  });
});

test.each([
  ["<w:i></w:i>", "5 7"],
  ['<w:i w:val="true"/><w:iCs/>', "5 7"],
  ['<w:rStyle w:val="Emphasis"/>', "5 7"],
  ['<w:i/><w:vertAlign w:val="superscript"/>', "5 ⁷"],
  ['<w:strike w:val="false"/>', "5 7"],
  ['<w:strike w:val="false"/><w:dstrike w:val="false"/><w:vanish/>', "5"],
  ['<w:vanish w:val="0"/>', "5 7"],
])("a DOCX run with %s reads as %s", async (look, text) => {
  const body = `<w:p>${wordRun("5 ")}<w:r><w:rPr>${look}</w:rPr><w:t>7</w:t></w:r></w:p>`;
  expect(await readText("a.docx", buildDocx(body))).toBe(text);
});

test("a DOCX table's deleted row is left out, and fields give their results", async () => {
  const row = (change: string, ...cells: string[]) =>
    `<w:tr><w:trPr>${change}</w:trPr>${cells.map((cell) => `<w:tc><w:p>${cell}</w:p></w:tc>`).join("")}</w:tr>`;
  const deleted = "<w:del><w:r><w:delText>Old</w:delText></w:r></w:del>";
  const field = `<w:fldSimple w:instr="=SUM(ABOVE)">${wordRun("9")}</w:fldSimple>`;
  const filled = `<w:sdt><w:sdtContent>${wordRun("Deck")}</w:sdtContent></w:sdt>`;
  const rows = [
    row("<w:tblHeader/>", wordRun("Part"), wordRun("Cost")),
    row("<w:del/>", deleted, deleted),
    row("", filled, field),
  ];
  expect(await readText("a.docx", buildDocx(`<w:tbl>${rows.join("")}</w:tbl>`))).toBe(
    "| Part | Cost |\n| --- | --- |\n| Deck | 9 |",
  );
});

test("tracked changes count as accepted in ODT and RTF", async () => {
  const odt = `<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>30</text:p></text:deletion>
    </text:changed-region></text:tracked-changes><text:p>In <text:change text:change-id="c"/>60 days.</text:p>`;
  expect(await readText("a.odt", buildOpenDocument("text", odt))).toBe("In 60 days.");
  expect(await readText("a.rtf", String.raw`{\rtf1\ansi In {\deleted 30}{\revised 60} days.\par}`)).toBe(
    "In 60 days.",
  );
});

test("RTF follows its own code page", async () => {
  expect(
    await readText("a.txt", String.raw`{\rtf1\ansi\ansicpg1250 5 z\'b3 {\i 7}{\super\i 2} \u8364?\par}`),
  ).toBe("5 zł 7² €");
});

test("slides are cited by number, with their notes, tables and charts, and without hidden ones", async () => {
  expect(await read("download", fixture("deck.pptx"))).toEqual({
    sections: [
      { slide: 1, heading: "Title 1", text: "Point 1\n\nSecond\n\nSpeaker's notes: Speaker note" },
      { slide: 3, text: "| | 2022 | 2023 |\n| --- | --- | --- |\n| Sales | 4 | 5 |" },
      {
        slide: 4,
        heading: "Title 4",
        text: "Point 4\n\nSecond\n\n| | Q1 |\n| --- | --- |\n| East | 19.2 |\n| West | 21.4 |",
      },
    ],
    pages: null,
    warnings: ["Hidden slides were left out: 2."],
  });
});

describe("EPUB", () => {
  const item = (id: string, href: string) =>
    `<opf:item id="${id}" href="${href}" media-type="application/xhtml+xml"/>`;
  const book = {
    "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
    "book/all.opf": `<opf:package>${item("b", "b.xhtml")}${item("a", "part%20one.xhtml")}<opf:itemref idref="a"/><opf:itemref idref="b"/></opf:package>`,
    "book/b.xhtml": "<html><head><title/></head><body><p>It closed.</p></body></html>",
    "book/part one.xhtml": "<html><body><h1>Bridge</h1><p>It opened.</p></body></html>",
  };

  test("is read in the order of its spine", async () => {
    expect((await read("a.epub", buildZip(book))).sections).toEqual([
      { heading: "Bridge", text: "It opened.\n\nIt closed." },
    ]);
  });

  test("with copy protection is refused", async () => {
    const locked = { ...book, "META-INF/encryption.xml": '<enc:CipherReference URI="book/b.xhtml"/>' };
    await expect(read("a.epub", buildZip(locked))).rejects.toThrow(/copy-protected/);
  });
});
