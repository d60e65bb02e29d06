import { describe, expect, test } from "vitest";
import { read, readParagraphs, readText } from "./read.js";

const utf16be = (text: string) => Buffer.from(text, "utf16le").swap16();
const UNICODE = {
  "UTF-8": (text: string) => Buffer.from(text),
  "UTF-16LE": (text: string) => Buffer.from(text, "utf16le"),
  "UTF-16BE": utf16be,
};

describe("encodings", () => {
  const texts = [
    "Zoë paid “€5”.\n\nIt was café.",
    "Мост открыт.\n\nОн длинный.",
    "一座桥。\n\n一九三二年通车。",
    "OK",
  ];

  test.each(Object.entries(UNICODE))("%s reads the same with any line end", async (name, encode) => {
    for (const text of texts) {
      for (const mark of name === "UTF-8" ? ["", "\uFEFF"] : ["\uFEFF"]) {
        for (const lineEnd of ["\n", "\r\n", "\r"]) {
          expect(await readText("a.txt", encode(mark + text.replaceAll("\n", lineEnd)))).toBe(text);
        }
      }
    }
  });

  test("a stray zero byte and terminal colours are dropped", async () => {
    expect(await readText("a.log", "The build \x1b[32mpassed\x1b[0m at noon.\0")).toBe(
      "The build passed at noon.",
    );
  });

  test.each([
    ["Polish in Windows-1250", Buffer.from("Op\xb3ata w \xa3odzi wynosi 5 z\xb3.", "latin1")],
    ["Russian in Windows-1251", Buffer.from("cceef1f220eef2eaf0fbf2", "hex")],
    ["a price in Windows-1252", Buffer.from("Tea,\xa35", "latin1")],
    ["UTF-16 with no mark", Buffer.from("The bridge is open.", "utf16le")],
  ])("%s is refused rather than garbled", async (_, bytes) => {
    await expect(read("a.txt", bytes)).rejects.toThrow(/encoding other than UTF-8.*save it as UTF-8/);
  });
});

describe("plain text", () => {
  test("undoes hard wrapping", async () => {
    const lines = [
      "The bridge was opened in March by the Premier of",
      "New South Wales, before a crowd that was enor-",
      "mous.",
    ];
    expect(await readText("a.txt", lines.join("\n"))).toBe(
      "The bridge was opened in March by the Premier of New South Wales, before a crowd that was enormous.",
    );
  });

  test("joins wrapped Chinese without a space", async () => {
    const lines = ["这座桥于一九三二年三月正式通车并且至今", "仍在使用。"];
    expect(await readText("a.txt", lines.join("\n"))).toBe(lines.join(""));
  });

  test.each([
    "Things to bring to the meeting on Monday:\n- the report of the last quarter, printed\n- a pen",
    "2024-01-01 10:00 the server started on port 80.\n2024-01-01 10:01 the server stopped on a signal.",
    "From: Accounts, on behalf of the treasurer\nSubject: The invoice for the month of May.",
  ])("keeps the lines of lists, logs and fields", async (text) => {
    expect(await readText("a.txt", text)).toBe(text);
  });
});

describe("Markdown", () => {
  test("keeps the path of headings and drops the markup", async () => {
    const file = await read(
      "a.md",
      "# Bridge\n\n## Cost\n\nIt cost **£6m** in [all](http://x.test),\nor `so`.[^a]\n\n## Open\n",
    );
    expect(file.sections).toEqual([
      { heading: "Bridge › Cost", text: "It cost £6m in all, or so." },
      { heading: "Bridge", text: "Open" },
    ]);
  });

  test("keeps what only looks like markup", async () => {
    const text = "From ~5 to 9~ a List<Item> holds a_b_c & 2 < 3.";
    expect(await readText("a.md", text)).toBe(text);
  });

  test("reads front matter, tables, tasks, code and notes, but no comment or struck-out text", async () => {
    const markdown = [
      "---\nauthor: Ops\n---",
      "| Part | Cost |\n|-|-|\n| Deck | 5 |",
      "- [x] paint ~~red~~ grey <!-- secret -->",
      "```\n# a comment\n```",
      "[^1]: Archive",
    ];
    expect(await readParagraphs("a.md", markdown.join("\n\n"))).toEqual([
      "author: Ops",
      "Part: Deck; Cost: 5",
      "☑ paint grey",
      "# a comment",
      "Archive",
    ]);
  });
});

describe("CSV", () => {
  const ROWS = ["Part: Deck; Cost: 1,5", "Part: Arch; Cost: 2,5"];

  test.each([
    'Part,Cost\nDeck,"1,5"\nArch,"2,5"',
    'Part, Cost\nDeck, "1,5"\n\nArch, "2,5"\n,\n',
    "Part;Cost\nDeck;1,5\nArch;2,5",
    "Part\tCost\nDeck\t1,5\nArch\t2,5",
    "Part|Cost\nDeck|1,5\nArch|2,5",
    "sep=:\nPart:Cost\nDeck:1,5\nArch:2,5",
    "```csv\nPart;Cost\nDeck;1,5\nArch;2,5\n```",
  ])("names each value's column in %j", async (csv) => {
    expect(await readParagraphs("a.csv", csv)).toEqual(ROWS);
  });

  test("keeps titles and notes apart from the table", async () => {
    const csv = "Costs of 2024;\n;\nPart;Cost\nDeck;1,5\nArch;2,5\nSource: accounts";
    expect(await readParagraphs("a.csv", csv)).toEqual(["Costs of 2024", ...ROWS, "Source: accounts"]);
  });

  test.each([
    ["Land,2023,2024\nPeru,5,6", ["Land: Peru; 2023: 5; 2024: 6"]],
    ["Deck,5\nArch,6", ["Deck | 5", "Arch | 6"]],
    ["Part,Note\nDeck,\nArch,", ["Note", "Part: Deck", "Part: Arch"]],
    ["Part\tNote\tCost\nDeck\t\t5\n\tnew\t6", ["Part: Deck; Cost: 5", "Note: new; Cost: 6"]],
    [
      'Part,Size\nPipe,5" wide\nRod,"two\nlines"',
      ['Part: Pipe; Size: 5" wide', "Part: Rod; Size: two lines"],
    ],
    ['Part,Size\nPipe,"open\nRod,3', ['Part: Pipe; Size: "open', "Part: Rod; Size: 3"]],
    ['Parts\n"Deck, upper"\nArch', ["Parts", "Deck, upper", "Arch"]],
  ])("loses no cell of %j", async (csv, rows) => {
    expect(await readParagraphs("a.csv", csv)).toEqual(rows);
  });
});
