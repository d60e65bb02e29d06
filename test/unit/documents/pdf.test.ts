import { describe, expect, test } from "vitest";
import { inLogicalOrder, withLigaturesRestored } from "../../../lib/documents/pdf/right-to-left.js";
import { tablesIn } from "../../../lib/text/table.js";
import { buildPdf, type PdfPage, scannedPage } from "../../support/files.js";
import { read, readText } from "./read.js";

type Placed = [text: string, x: number, y: number, size?: number];

const page =
  (...texts: Placed[]): PdfPage =>
  (pdf) => {
    for (const [text, x, y, size = 10] of texts) pdf.fontSize(size).text(text, x, y, { lineBreak: false });
  };
const column = (lines: string[], x = 72, y = 200) =>
  lines.map((line, row): Placed => [line, x, y + row * 12]);
const textOfPages = async (...pages: PdfPage[]) => readText("a.pdf", await buildPdf(pages));

test("keeps each text's page and heading, whatever the file's name", async () => {
  const first = page(["Costs", 72, 100, 16], ["The deck cost five million.", 72, 130]);
  expect(await read("a.txt", await buildPdf([first, "", "The arch cost six."]))).toEqual({
    pages: 3,
    warnings: [],
    sections: [
      { page: 1, heading: "Costs", text: "Costs\n\nThe deck cost five million." },
      { page: 3, heading: "Costs", text: "The arch cost six." },
    ],
  });
});

describe("columns", () => {
  const leftLines = [
    "The bridge was opened to traffic in",
    "the spring, after eight years of hard",
    "work by a crew that came from the",
  ];
  const rightLines = [
    "towns along the coast and from far",
    "beyond them, and it has carried the",
    "trains of the city ever since that day.",
  ];
  const [left, right] = [column(leftLines), column(rightLines, 320)];

  test.each([
    ["in order", [...left, ...right]],
    ["last first", [...right, ...left]],
    ["line by line", left.flatMap((line, row) => [line, right[row] as Placed])],
  ])("are read down when drawn %s", async (_, texts) => {
    expect(await textOfPages(page(...texts))).toBe([...leftLines, ...rightLines].join(" "));
  });

  test("of a table are read across", async () => {
    const rows = ["North", "South", "East", "West"].map((side) => [
      `${side} approach and its ramps`,
      "Closed to all heavy vehicles",
    ]);
    const cells = rows.flatMap((row, down) =>
      row.map((cell, across): Placed => [cell, 72 + across * 250, 200 + down * 12]),
    );
    expect(tablesIn(await textOfPages(page(...cells)))).toMatchObject([{ rows }]);
  });
});

test("mends a broken word, and keeps the hyphen of a compound", async () => {
  const lines = [
    "The steel-framed arch is of inter-",
    "national fame, and is a well-",
    "known sight among the steel-",
    "framed bridges.",
  ];
  expect(await textOfPages(page(...column(lines)))).toBe(
    "The steel-framed arch is of international fame, and is a well-known sight among the steel-framed bridges.",
  );
});

test("keeps a raised number apart from its neighbour, and reads overprinted text once", async () => {
  const power = page(["It weighs 10", 72, 200], ["6", 126, 198, 6]);
  expect(await textOfPages(power, page(["Bold", 72, 200], ["Bold", 72.3, 200]))).toBe(
    "It weighs 10⁶\n\nBold",
  );
});

describe("margins", () => {
  const numbers = [1, 2, 3, 4];

  test("a running header stays once, and page numbers go", async () => {
    const pages = numbers.map((n) =>
      page([`Annual report, page ${n}`, 72, 30], [`Fact ${n}.`, 72, 200], [`- ${n} -`, 300, 750]),
    );
    expect(await textOfPages(...pages)).toBe(
      "Annual report, page 1\n\nFact 1.\n\nFact 2.\n\nFact 3.\n\nFact 4.",
    );
  });

  test("first lines that only look alike all stay", async () => {
    const lines = numbers.map(
      (n) => [`Pier ${n} holds ${n * 7} tonnes.`, `Chapter ${n}`, `This is page ${n}.`] as const,
    );
    const text = await textOfPages(
      ...lines.map(([fact]) => page([fact, 72, 40], ["Body.", 72, 200])),
      ...lines.map(([, title]) => page([title, 72, 40, 18], ["Body.", 72, 200])),
      ...lines.map(([, , alone]) => alone),
    );
    for (const line of lines.flat()) expect(text).toContain(line);
  });

  test("line numbers go, and a table's row numbers stay", async () => {
    const counts = Array.from({ length: 12 }, (_, row) => String(row + 1));
    const beside = (text: string) =>
      page(...column(counts, 40).flatMap((count): Placed[] => [count, [text, 72, count[2]]]));
    expect(await textOfPages(beside("and the witness went on"))).not.toMatch(/\d/);
    expect(await textOfPages(beside("Rivets"))).toContain("| 11 | Rivets |\n| 12 | Rivets |");
  });
});

test("reads a partly scanned file, and names the pages that it could not", async () => {
  const file = await read(
    "a.pdf",
    await buildPdf(["Typed.", scannedPage, "", scannedPage, scannedPage, scannedPage]),
  );
  expect(file.sections).toEqual([{ page: 1, text: "Typed." }]);
  expect(file.warnings).toEqual([expect.stringContaining("pages 2, 4-6")]);
});

test("opens a file that has only an owner's password", async () => {
  expect(await readText("a.pdf", await buildPdf(["Open."], { ownerPassword: "owner" }))).toBe("Open.");
});

test("reads Japanese in a font that is not embedded", async () => {
  const japanese: PdfPage = (pdf) => {
    const described = pdf.ref({ Type: "FontDescriptor", FontName: "HeiseiMin-W3", Flags: 6 });
    const CIDSystemInfo = { Registry: new String("Adobe"), Ordering: new String("Japan1"), Supplement: 2 };
    const glyphs = {
      Type: "Font",
      Subtype: "CIDFontType0",
      BaseFont: "HeiseiMin-W3",
      CIDSystemInfo,
      FontDescriptor: described,
    };
    const font = pdf.ref({
      Type: "Font",
      Subtype: "Type0",
      Encoding: "90ms-RKSJ-H",
      DescendantFonts: [glyphs],
    });
    for (const object of [described, font]) object.end(undefined);
    Object.assign(pdf.page.fonts, { J: font });
    pdf.addContent("BT /J 12 Tf 1 0 0 -1 72 200 Tm <93fa967b> Tj ET");
  };
  expect(await textOfPages(japanese)).toBe("日本");
});

describe("right-to-left text", () => {
  test("is read from the right, and Latin words within it from the left", () => {
    const drawn = ["اليوم", " ", "Acme", " ", "Labs", " ", "شركة", " ", "تواجه"].map((text) => ({ text }));
    expect(
      inLogicalOrder(drawn)
        .map(({ text }) => text)
        .join(""),
    ).toBe("تواجه شركة Acme Labs اليوم");
  });

  test("keeps the letters of a ligature in order", () => {
    expect(withLigaturesRestored([{ str: "السالم" }], ["م", "لا", "س", "ل", "ا"])).toEqual([
      { str: "السلام" },
    ]);
  });
});
