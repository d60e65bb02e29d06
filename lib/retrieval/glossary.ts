import { fold } from "../text/words.js";

/** What a question may mean by a term of accounting, in the words that statements print. */
export interface Gloss {
  /** As the question has it. */
  asked: string;
  /** Other names of the same thing. */
  names: readonly string[];
  /** For a ratio, the lines that it is worked out from, each with all its names. */
  inputs: readonly (readonly string[])[];
  /** The statements that it names or that hold it, numbered as by `statementTitled`. */
  statements: readonly number[];
}

const STATEMENTS = {
  income:
    "income statement|statement of income|statement of operations|statement of earnings|profit and loss|profit or loss|p&l",
  balance: "balance sheet|statement of financial position|statement of financial condition",
  cash: "cash flow statement|statement of cash flows",
  equity: "statement of changes in equity|statement of stockholders equity|statement of shareholders equity",
};
type Statement = keyof typeof STATEMENTS;

/** The lines of the three statements under their US GAAP, IFRS and spoken names. A line's first name is its key. */
const LINES: Partial<Record<Statement, string>> = {
  income: `revenue|total revenue|net revenue|net sales|total net sales|total net revenue|top line
    cost of sales|cost of goods sold|cost of revenue|total cost of revenue|cost of products sold|cogs
    gross profit|gross income
    sg&a|selling, general and administrative expenses
    r&d|research and development
    operating expenses|total operating expenses|opex
    operating income|operating profit|income from operations|operating earnings|ebit
    interest expense|finance costs
    pretax income|income before income taxes|profit before tax|earnings before income taxes
    income tax expense|provision for income taxes|income tax provision
    net income|net earnings|net profit|profit for the year|bottom line
    earnings per share|net income per share|eps`,
  balance: `cash and cash equivalents|cash and equivalents
    accounts receivable|trade receivables|receivables|net ar
    inventories|inventory|merchandise inventories
    total current assets
    property, plant and equipment|property and equipment|fixed assets|pp&e|ppe
    total assets
    accounts payable|trade payables|payables
    total current liabilities
    long-term debt|borrowings
    total liabilities
    shareholders' equity|total stockholders' equity|total shareholders' equity|total equity|book value`,
  cash: `depreciation and amortization|d&a
    stock-based compensation|share-based compensation
    operating cash flow|cash from operations|cash flow from operations|cash flow from operating activities|net cash provided by operating activities
    investing cash flow|cash flow from investing activities|net cash used in investing activities
    financing cash flow|cash flow from financing activities|net cash used in financing activities
    capex|capital expenditures|capital spending|purchases of property and equipment|purchases of property, plant and equipment|additions to property and equipment|additions to property, plant and equipment
    dividends paid|cash dividends
    buybacks|share repurchases|stock repurchases|repurchases of common stock`,
};

/** The ratios of an introductory course in financial analysis, and the lines that go into each. */
const RATIOS = `gross margin = gross profit; revenue; cost of sales
  operating margin|ebit margin = operating income; revenue
  net margin|profit margin = net income; revenue
  ebitda = operating income; depreciation and amortization
  effective tax rate = income tax expense; pretax income
  interest coverage|times interest earned = operating income; interest expense
  return on assets|roa = net income; total assets
  return on equity|roe = net income; shareholders' equity
  return on invested capital|return on capital employed|roic|roce = operating income; long-term debt; shareholders' equity
  current ratio|working capital = total current assets; total current liabilities
  quick ratio|acid test = cash and cash equivalents; accounts receivable; total current liabilities
  cash ratio = cash and cash equivalents; total current liabilities
  debt to equity|debt-to-equity|gearing|leverage ratio = long-term debt; shareholders' equity
  debt ratio = total liabilities; total assets
  net debt = long-term debt; cash and cash equivalents
  fixed asset turnover = revenue; property, plant and equipment
  asset turnover = revenue; total assets
  capital intensity|capital intensive|capital-intensive = capex; total assets; revenue
  inventory turnover|days inventory outstanding|dio = cost of sales; inventories
  receivables turnover|days sales outstanding|dso = revenue; accounts receivable
  payables turnover|days payable outstanding|dpo = cost of sales; accounts payable
  cash conversion cycle = inventories; accounts receivable; accounts payable
  free cash flow|fcf = operating cash flow; capex
  payout ratio|retention ratio = dividends paid; net income`;

const ORDER = Object.keys(STATEMENTS) as Statement[];
const TITLES = Object.values(STATEMENTS).map((names) => names.split("|"));
const rowsIn = (text: string): string[] => text.split("\n").map((row) => row.trim());

const lines = (Object.entries(LINES) as [Statement, string][]).flatMap(([statement, text]) =>
  rowsIn(text).map((row) => ({ names: row.split("|"), inputs: [], statements: [ORDER.indexOf(statement)] })),
);
const ratios = rowsIn(RATIOS).map((row) => {
  const [names = "", keys = ""] = row.split(" = ");
  const inputs = keys.split("; ").flatMap((key) => lines.filter((line) => line.names[0] === key));
  return {
    names: names.split("|"),
    inputs: inputs.map((line) => line.names),
    statements: [...new Set(inputs.flatMap((line) => line.statements))],
  };
});

/** The longest names go first, so that "cost of revenue" is not also read as "revenue". */
const ENTRIES = [
  ...TITLES.flatMap((titles, index) =>
    titles.map((name) => ({ name, entry: { names: [], inputs: [], statements: [index] } })),
  ),
  ...[...ratios, ...lines].flatMap((entry) => entry.names.map((name) => ({ name, entry }))),
]
  .sort((a, b) => b.name.length - a.name.length)
  .map(({ name, entry }) => ({
    pattern: new RegExp(String.raw`(?<![\w&])${patternOf(name)}(?![\w&])`, "g"),
    entry,
  }));

/** A name ends the title or is followed by its dates, unless "Consolidated" marks it as the statement itself. */
const TITLE_PATTERNS = TITLES.map((titles) => {
  const name = `(?:${titles.map(patternOf).join("|")})`;
  return new RegExp(
    String.raw`\bconsolidated ${name}\b(?! data| information)|\b${name}(?:$| ?[(,–—-]| and | for the | as (?:of|at) )`,
  );
});

/** Which statement has this title: 0 for that of income, then the balance sheet, cash flows and equity. Else -1. */
export function statementTitled(title: string): number {
  return /[.:]$/.test(title) ? -1 : TITLE_PATTERNS.findIndex((pattern) => pattern.test(fold(title)));
}

/** In the singular or plural, and however it is punctuated. */
function patternOf(name: string): string {
  return name.replace(/s?\b(?<=\w{3})/g, "s?").replace(/[ ,'-]+/g, "[ ,'-]*");
}

/** The terms of accounting in an English question. Other trades' abbreviations are found by their initials. */
export function glossesOf(question: string): Gloss[] {
  let rest = fold(question);
  const glosses: Gloss[] = [];
  for (const { pattern, entry } of ENTRIES) {
    const [asked] = rest.match(pattern) ?? [];
    if (!asked) continue;
    glosses.push({ asked, ...entry });
    rest = rest.replace(pattern, "|");
  }
  return glosses;
}
