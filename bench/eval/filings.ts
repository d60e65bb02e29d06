import { fileURLToPath } from "node:url";
import type { Turn } from "../../client/index.js";
import type { Stack } from "../../test/support/stack.js";
import { plainBm25 } from "./baselines.js";
import { DataFolder, type Row } from "./data.js";
import { byGroup, percent } from "./figures.js";
import { untilSearchable } from "./library.js";
import { withProgress } from "./progress.js";

const SCALED_AMOUNT = /\d[\d,.]* (?:thousand|million|billion)/g;

/** Both parts ask about the same filings, which take minutes to embed. */
const added = new Map<string, ReturnType<typeof addFiling>>();

async function addFiling(data: DataFolder, stack: Stack, file: string) {
  const conversation = stack.client.conversation("evaluation", file);
  const started = performance.now();
  const { id, pages } = await conversation.addDocument(file, data.filing(file));
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  await untilSearchable(stack);
  return { conversation, id, reading: { file, pages, seconds } };
}

/** Each filing has a conversation of its own. */
function askEach<Question extends { file: string; question: string }>(
  label: string,
  rows: readonly Question[],
  data: DataFolder,
  stack: Stack,
) {
  return withProgress(label, rows, async (row) => {
    const adding = added.get(row.file) ?? addFiling(data, stack, row.file);
    added.set(row.file, adding);
    const filing = await adding;
    return { row, filing, turn: await filing.conversation.ask(row.question) };
  });
}

export async function evaluateFilings(data: DataFolder, stack: Stack) {
  const asked = await askEach("filings", data.rows("filings"), data, stack);
  const results = [];
  for (const { row, filing, turn } of asked) {
    const pages = turn.research?.sources.map(({ page }) => page) ?? [];
    results.push({ row, turn, pages, baseline: await pagesByBm25(stack, filing.id, row.question) });
  }
  const isAmong = (row: Row<"filings">, pages: (number | undefined)[], count: number) =>
    pages.slice(0, count).some((page) => page && row.pages.includes(page));
  const figuresOf = (some: typeof results) => ({
    rows: some.length,
    failed: some.filter(({ turn }) => turn.status !== "done").length,
    firstSource: percent(some, ({ row, pages }) => isAmong(row, pages, 1)),
    firstFiveSources: percent(some, ({ row, pages }) => isAmong(row, pages, 5)),
    validated: percent(some, ({ turn }) => turn.validation?.validated),
    baselineFirstFive: percent(some, ({ row, baseline }) => isAmong(row, baseline, 5)),
  });
  return {
    ...figuresOf(results),
    byKind: byGroup(results, ({ row }) => row.kind, figuresOf),
    untilReady: [...new Set(asked.map(({ filing }) => filing.reading))],
    ...((await stack.client.status()).providers?.model.name !== "none" && { answers: asked.map(sideBySide) }),
  };
}

/** An analyst's answer is free text, so a reader has to judge whether the model's agrees with it. */
function sideBySide({ row, turn }: { row: Row<"filings">; turn: Turn }) {
  return {
    question: row.question,
    reference: row.answer,
    answer: turn.research?.answer ?? turn.error,
    steps: turn.steps.map(({ kind, detail }) => `${kind} ${detail}`),
    validated: turn.validation?.validated ?? false,
    score: turn.validation?.score,
  };
}

async function pagesByBm25({ database }: Stack, documentId: string, question: string) {
  const pages = await database.rows<{ page: number; text: string }>(
    "SELECT page, string_agg(text, ' ' ORDER BY position) AS text FROM passages WHERE document_id = $1 GROUP BY page",
    [documentId],
  );
  const best = plainBm25(pages.map(({ text }) => text))(question);
  return best.map((text) => pages.find((page) => page.text === text)?.page);
}

/** The questions are the folder's own, or else those beside this file. */
export async function evaluateCells(data: DataFolder, stack: Stack) {
  const questions = data.has("cells.jsonl")
    ? data
    : new DataFolder(fileURLToPath(new URL(".", import.meta.url)), data.limit);
  const asked = await askEach("cells", questions.rows("cells"), data, stack);
  const validated = asked.filter(({ turn }) => turn.validation?.validated);
  return {
    rows: asked.length,
    failed: asked.filter(({ turn }) => turn.status !== "done").length,
    right: percent(asked, givesTheCell),
    validated: percent(asked, ({ turn }) => turn.validation?.validated),
    rightWhenValidated: percent(validated, givesTheCell),
    missed: asked
      .filter((one) => !givesTheCell(one) || !validated.includes(one))
      .map(({ row, turn }) => ({
        question: row.question,
        answer: turn.research?.answer,
        score: turn.validation?.score,
      })),
  };
}

/** The figure with its scale and no other amount, so that quoting the whole row gains nothing. */
function givesTheCell({ row: { figure, scale }, turn }: { row: Row<"cells">; turn: Turn }) {
  const answer = turn.research?.answer ?? "";
  const amounts = answer.match(scale ? SCALED_AMOUNT : /\d+\.\d+(?: (?:thousand|million|billion))?/g) ?? [];
  return amounts.length > 0 && amounts.every((amount) => amount === (scale ? `${figure} ${scale}` : figure));
}
