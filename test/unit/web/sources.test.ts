import { expect, test } from "vitest";
import { placeOf, webAddress } from "../../../web/text/sources.js";

test.each([
  "javascript:alert(1)",
  " JavaScript:alert(1)",
  "data:text/html,x",
  "file:///notes",
  "//example.com",
  "",
])("%j is never a link", (url) => expect(webAddress(url)).toBeNull());

test("a source is placed by its site or its page", () => {
  const source = { n: 1, title: "", passage: "" };
  expect(
    placeOf({ ...source, kind: "web", url: "https://www.example.com/a", publishedAt: "2026-01-02" }),
  ).toBe("example.com · 2026-01-02");
  expect(placeOf({ ...source, kind: "document", page: 4, heading: "Report › Costs" })).toBe("Page 4 · Costs");
  const inDocument = (place) => placeOf({ ...source, kind: "document", ...place });
  expect(inDocument({ sheet: "Q1", heading: "Q1", rows: { first: 2, last: 9 } })).toBe("Sheet Q1 · rows 2–9");
  expect(inDocument({ rows: { first: 7, last: 7 } })).toBe("Row 7");
  expect(inDocument({ slide: 3, heading: "Costs" })).toBe("Slide 3 · Costs");
  expect([0, 245, 3_845].map((seconds) => inDocument({ seconds }))).toEqual([
    "At 0:00",
    "At 4:05",
    "At 1:04:05",
  ]);
  expect(inDocument({ attachment: "a.pdf", page: 1, ocr: true })).toBe(
    "Attachment a.pdf · page 1 · read by OCR",
  );
});
