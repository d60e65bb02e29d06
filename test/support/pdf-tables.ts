import type { PdfPage } from "./files.js";

/** Text at a place: flush left at `x`, flush right at it, or centred on it. */
export type Print = (
  text: string,
  x: number,
  y: number,
  style?: { align?: "right" | "centre"; bold?: boolean; size?: number },
) => void;

export function printed(draw: (print: Print) => void): PdfPage {
  return (pdf) =>
    draw((text, x, y, { align, bold, size = 9 } = {}) => {
      const width = pdf
        .font(bold ? "Helvetica-Bold" : "Helvetica")
        .fontSize(size)
        .widthOfString(text);
      const shift = { right: width, centre: width / 2, left: 0 }[align ?? "left"];
      pdf.text(text, x - shift, y, { lineBreak: false });
    });
}

/** Rows as reports set them: spaces before a label indent it, and a "$" stands apart from its figure. */
export function printRows(print: Print, top: number, edges: number[], rows: string[][]) {
  for (const [down, [label = "", ...values]] of rows.entries()) {
    const y = top + down * 13;
    if (label) print(label.trim(), 40 + 5 * label.search(/\S/), y);
    for (const [across, value] of values.entries()) {
      const edge = edges[across] ?? 0;
      if (value.startsWith("$")) print("$", edge - 45, y);
      if (value) print(value.replace("$", ""), edge, y, { align: "right" });
    }
  }
}

const PROSE = [
  "Demand was steady through the period, although customers in several regions reduced their stocks, and",
  "prices were raised to recover the higher cost of materials. The plants ran well throughout these months.",
];

function printProse(print: Print, y: number, opening: string) {
  for (const [down, line] of [opening, ...PROSE].entries()) print(line, 40, y + down * 11);
}

/** A made-up company's results, with what makes real ones hard to read. */
export const RESULTS: PdfPage[] = [
  printed((print) => {
    print("Norvik reports its fiscal 2023 results", 40, 90, { bold: true, size: 14 });
    printProse(
      print,
      120,
      "Norvik makes cartons and bottles for food, and sells them to customers in some forty countries worldwide.",
    );
    print("Dividend", 40, 180, { bold: true });
    printProse(
      print,
      200,
      "The Board declared a quarterly dividend of 11.5 cents per share. It will be paid in US dollars to all holders.",
    );
    print("Cartons", 40, 270, { bold: true, size: 12 });
    print("Twelve Months Ended June 30,", 440, 272, { align: "centre", bold: true });
    printRows(
      print,
      288,
      [440, 520],
      [
        ["", "2022 $ million", "2023 $ million"],
        ["Net sales", "8,151", "8,154"],
        ["Adjusted EBIT", "1,217", "1,129"],
      ],
    );
    print("Twelve months ended June 30, 2023", 40, 345);
    printProse(
      print,
      356,
      "Volumes were 3% lower than last year, which was offset by the better mix of products sold to the dairies.",
    );
    print("June 2023 quarter", 40, 410);
    printProse(
      print,
      432,
      "Net sales of $2,077 million were 6% lower than last year on a reported basis, mostly from lower volumes.",
    );
  }),
  printed((print) => {
    const edges = [240, 300, 360, 430, 490, 550];
    print("Components of Fiscal 2023 Net Sales growth", 40, 110, { bold: true, size: 12 });
    print("Three Months Ended June 30", 272, 140, { align: "centre", bold: true });
    print("Twelve Months Ended June 30", 462, 140, { align: "centre", bold: true });
    print("($ million)", 40, 167, { bold: true });
    for (const [at, edge] of edges.entries()) {
      const lines = [["Cartons"], ["Glass", "Bottles"], ["Total"]][at % 3] ?? [];
      for (const [down, line] of lines.entries())
        print(line, edge - 18, 166 - lines.length * 4.5 + down * 9, { align: "centre", bold: true });
    }
    printRows(print, 184, edges, [
      ["Net sales fiscal year 2023", "2,077", "697", "2,774", "8,154", "2,540", "10,694"],
      ["Net sales fiscal year 2022", "2,210", "742", "2,952", "8,151", "2,393", "10,544"],
      ["Reported Growth %", "(6)", "(6)", "(6)", "—", "6", "1"],
    ]);
  }),
  printed((print) => {
    print("Reconciliation of Non-GAAP Measures", 40, 110, { bold: true, size: 12 });
    print("Twelve Months Ended June 30, 2022", 310, 140, { align: "centre", bold: true, size: 8 });
    print("Twelve Months Ended June 30, 2023", 480, 140, { align: "centre", bold: true, size: 8 });
    printRows(
      print,
      156,
      [300, 380, 470, 550],
      [
        ["($ million)", "EBITDA", "EBIT", "EBITDA", "EBIT"],
        ["Net income", "605", "605", "848", "848"],
        ["Depreciation and amortization", "479", "", "469", ""],
        ["EBITDA and EBIT", "1,529", "1,050", "1,780", "1,311"],
        ["Adjusted EBITDA and EBIT", "1,817", "1,338", "1,718", "1,249"],
      ],
    );
  }),
  printed((print) => {
    print("Consolidated Statements of Income", 300, 110, { align: "centre", bold: true });
    print("(In millions, except per share data)", 300, 121, { align: "centre", bold: true });
    print("Year Ended June 30,", 485, 145, { align: "centre", bold: true });
    printRows(
      print,
      160,
      [480, 550],
      [
        ["", "2023", "2022"],
        ["Net sales", "$10,694", "$10,544"],
        ["Cost of sales", "(8,969)", "(8,724)"],
        ["Operating expenses:"],
        ["  Selling, general and administrative", "(546)", "(584)"],
        ["  Research and development, including the cost of trials and"],
        ["  pilot plants", "(101)", "(96)"],
        ["  Restructuring", "—", "(234)"],
        ["Net income", "$848", "$605"],
        ["Earnings per share:"],
        ["  Basic", "$0.71", "$0.53"],
        ["  Diluted", "$0.70", "$0.52"],
      ],
    );
  }),
];
