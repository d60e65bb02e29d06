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
      "---\nauthor: Ops\nstatus: Done.\n---",
      "| Part | Cost |\n|-|-|\n| Deck | 5 |",
      "- [x] paint ~~red~~ grey <!-- secret -->",
      "```\n# a comment\n```",
      "[^1]: Archive",
    ];
    expect(await readParagraphs("a.md", markdown.join("\n\n"))).toEqual([
      "author: Ops\nstatus: Done.",
      "| Part | Cost |\n| --- | --- |\n| Deck | 5 |",
      "☑ paint grey",
      "# a comment",
      "Archive",
    ]);
  });
});

describe("captions", () => {
  test("WebVTT is cited by time, with its speakers and without its notes", async () => {
    const vtt = `WEBVTT\n\nNOTE from a meeting\n\nSTYLE\n::cue { color: red }\n\nc1/12-0\n00:03.120 --> 00:05.000
<v Chair>The vote is\non <b>Friday</b>.</v>\n\nNOTE applause\n\n00:00:06.000 --> 00:00:07.000 align:start\n<v Clerk>R&amp;D too?\n
c1/13-0\n01:04:05.000 --> 01:04:07.000\n<v Clerk>Carried.\n`;
    expect((await read("download", vtt)).sections).toEqual([
      { seconds: 3, text: "Chair: The vote is on Friday.\nClerk: R&D too?" },
      { seconds: 3_845, text: "Clerk: Carried." },
    ]);
  });

  test("scrolling captions say each line once", async () => {
    const vtt = `WEBVTT\nKind: captions\n\n00:00.160 --> 00:02.000\n \nwe<00:00:00.400><c> open</c>\n
00:02.000 --> 00:02.010\nwe open\n \n\n00:02.010 --> 00:04.000\nwe open\nat nine\n`;
    expect(await readText("a.vtt", vtt)).toBe("we open at nine");
  });

  test("SRT loses no word to a missing or a stray blank line", async () => {
    const srt = `1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}It opened in\r\n2\r\n00:00:03,5 --> 00:00:04,000\r\n1932\r\n\r\n
3\r\n0:00:05.000 --> 0:00:06.000\r\nand cost\r\n\r\n640\r\n`;
    expect(await readText("a.srt", srt)).toBe("It opened in 1932 and cost 640");
  });
});

test("a calendar is unfolded, and shows what a calendar program does", async () => {
  const ics = `BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:4711\r\nSUMMARY:Budget of 1\r\n 8\\,500 €\r
DTSTART;TZID=Europe/Oslo:20240304T093000\r\nRRULE:FREQ=WEEKLY;BYDAY=MO\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`;
  expect(await readText("invite", ics)).toBe(
    "Title: Budget of 18,500 €\nStart: 2024-03-04 09:30 (Europe/Oslo)\nRepeats: freq WEEKLY byday MO",
  );
});

test("a notebook gives its text, code and tables, and none of its pictures' bytes", async () => {
  const table = "<table><tr><th>Part<th>Cost<tr><td>Deck<td>5</table>";
  const outputs = [{ data: { "text/html": [table], "text/plain": "x" } }, { data: { "image/png": "iVBOR" } }];
  const cells = [
    { cell_type: "markdown", source: ["# Costs\n", "In **euros**."] },
    { cell_type: "code", source: "costs.head()", outputs },
  ];
  expect((await read("a.ipynb", JSON.stringify({ cells }))).sections).toEqual([
    { heading: "Costs", text: "In euros.\n\ncosts.head()\n\n| Part | Cost |\n| --- | --- |\n| Deck | 5 |" },
  ]);
});
