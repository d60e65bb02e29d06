import { expect, test } from "vitest";
import { buildPdf } from "../../support/files.js";
import { readFixture, readText } from "./read.js";

const drawn = async (draw: (pdf: PDFKit.PDFDocument) => void) => readText("a.pdf", await buildPdf([draw]));

test("a filled form has each value beside its label", async () => {
  const text = await readFixture("form.pdf");
  expect(text).toContain("Goods to be sold: Smoked cheese");
  expect(text).toContain("Stall width in metres: 7");
});

test("boxes, choices and typed notes are read, and passwords are not", async () => {
  const text = await drawn((pdf) => {
    pdf.initForm();
    pdf.text("Needs power", 90, 100).formCheckbox("power", 72, 98, 12, 12, { value: "Yes" });
    pdf.text("Needs water", 90, 130).formCheckbox("water", 72, 128, 12, 12);
    pdf.text("Day: ________", 72, 160);
    pdf.formCombo("day", 100, 158, 80, 12, { select: ["Monday", "Friday"], value: "Friday" });
    pdf.text("PIN:", 72, 190).formText("pin", 100, 188, 80, 12, { value: "4711", password: true });
    pdf.text("Town:", 72, 220).textAnnotation(110, 218, 80, 12, "Leith");
  });
  expect(text.split(/\n+/)).toEqual(["☑ Needs power", "☐ Needs water", "Day: Friday", "PIN:", "Town: Leith"]);
});

test("struck-out words are left out, wherever they stand in a line", async () => {
  const text = await drawn((pdf) => {
    const line = "Willing little firms: 30 days, or 30 60 days if WOMBAT MWM late.";
    pdf.text(line, 72, 100);
    for (const [at, struck] of [
      [line.lastIndexOf("30"), "30 "],
      [line.indexOf("WOMBAT"), "WOMBAT MWM "],
    ]) {
      pdf.strike(72 + pdf.widthOfString(line.slice(0, at)), 99, pdf.widthOfString(struck), 11);
    }
  });
  expect(text.replace(/ +/g, " ")).toBe("Willing little firms: 30 days, or 60 days if late.");
});
