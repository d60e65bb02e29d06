import { describe, expect, test } from "vitest";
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
      "Tolls\n| Road | Price Day | Price Night |\n| --- | --- | --- |\n| North | 4 | 2 |\n| North | 5 | 3 |",
    ]);
  });

  test("takes no header from a table of labels, or from one that lays out the page", async () => {
    const labels = "<table><tr><td>Owner<td>The state<tr><td>Colour<td>Grey</table>";
    const html = `<table><tr><td>Menu<td><h1>Facts</h1>${labels}</table>`;
    expect(await readParagraphs("a.html", html)).toEqual([
      "Menu",
      "Facts",
      "Facts\n| | |\n| --- | --- |\n| Owner | The state |\n| Colour | Grey |",
    ]);
  });

  test("reads a filing's table: signs in columns of their own, and a title and unit above it", async () => {
    const html = `<p>It was a good year.<div><b>Statements of Income</b></div><div>(In millions)</div><table>
      <tr><td><td><td><td><td><td><td><td>
      <tr><td><td colspan="6">Year Ended June 30,<td>
      <tr><td><td colspan="2">2023<td><td>&nbsp;<td colspan="2">2022<td>
      <tr><td>Net sales<td>$<td>14,694<td><td><td>$<td>14,544<td>
      <tr><td colspan="8">Costs:
      <tr><td>Interest<td colspan="2">(290<td>)<td><td colspan="2">—<td></table>`;
    expect((await readText("10-k.htm", html)).split("\n")).toEqual([
      "It was a good year.",
      "",
      "Statements of Income",
      "(In millions)",
      "| | Year Ended June 30, 2023 | Year Ended June 30, 2022 |",
      "| --- | --- | --- |",
      "| Net sales | $14,694 | $14,544 |",
      "| Costs: | | |",
      "| Interest | (290) | — |",
    ]);
  });

  test("keeps cells apart after tags that are never closed, and takes a caption from below", async () => {
    const html = `<ul><li>An item</ul><table><tr><th><font>Part<th><font>Cost<tr><td><b>Deck<td><i>5</table>
      <p>Table 2. Costs.<p>So it goes.`;
    expect(await readParagraphs("a.html", html)).toEqual([
      "An item",
      "Table 2. Costs.\n| Part | Cost |\n| --- | --- |\n| Deck | 5 |",
      "So it goes.",
    ]);
  });

  test.each([
    "<s>30</s>",
    "<strike>30</strike>",
    "<del>30</del>",
    '<span style="color: red; text-decoration: underline line-through">30</span>',
    '<style>span.was { text-decoration-line: line-through }</style><span class="was">30</span>',
  ])("leaves out %s", async (struck) => {
    expect(await readText("a.html", `<p>Notice is ${struck}60 days.`)).toBe("Notice is 60 days.");
  });

  test("a struck-out cell or item keeps its place", async () => {
    const html = `<ol type="i"><li style="text-decoration:line-through">Old<li>New<li value="9">Last</ol>
      <table><tr><th>Item<th>Was<th>Is<tr><td>Tea<td style="text-decoration:line-through">4<td>5</table>`;
    expect(await readParagraphs("a.html", html)).toEqual([
      "ii. New",
      "ix. Last",
      "| Item | Was | Is |\n| --- | --- | --- |\n| Tea | | 5 |",
    ]);
  });

  test("reads a form's values, but no password", async () => {
    const html =
      '<p><input type=checkbox checked>Power. Goods: <input value="Cheese"><input type=password value=x>';
    expect(await readText("a.html", html)).toBe("☑ Power. Goods: Cheese");
  });
});
