import { afterFirstSearch, firstSearchOf } from "../../activities/researcher/first-search.js";
import { planQuestion } from "../../activities/researcher/plan.js";
import { loadSettings } from "../../lib/config/settings.js";
import { EMPTY_MEMORY } from "../../lib/conversation/memory.js";
import { asSearch } from "../../lib/conversation/plan.js";
import { createModel } from "../../worker/providers/model.js";
import { wordSetF1 } from "./baselines.js";
import type { DataFolder, Row } from "./data.js";
import { mean } from "./figures.js";
import { withProgress } from "./progress.js";

export async function evaluateFollowUps(data: DataFolder) {
  const rows = data.rows("followups");
  const model = await createModel(loadSettings());
  const results = await withProgress("followups", rows, async (row) => {
    const request = await requestOf(row);
    const { standalone } = await planQuestion(model, request);
    const first = firstSearchOf(request)?.query;
    const isEarly =
      !!first && afterFirstSearch(asSearch(row.rewrite, "en"), row.question, first).queries.length === 1;
    return { score: wordSetF1(standalone, row.rewrite), isEarly };
  });
  const unchanged = rows.map(({ question, rewrite }) => wordSetF1(question, rewrite));
  return {
    rows: rows.length,
    wordF1: mean(
      results.map(({ score }) => score),
      3,
    ),
    baseline: mean(unchanged, 3),
    searchedAtOnce: mean(
      results.map(({ isEarly }) => Number(isEarly)),
      3,
    ),
  };
}

/** Replays the dialogue, so that each earlier question is remembered as the product would have resolved it. */
async function requestOf({ history, question }: Row<"followups">) {
  const memory = structuredClone(EMPTY_MEMORY);
  const common = {
    memory,
    today: new Date().toISOString().slice(0, 10),
    signal: new AbortController().signal,
  };
  for (const [index, said] of history.entries()) {
    // By rules, so that a row costs one call to the model.
    const { standalone } = await planQuestion(null, { ...common, question: said.question });
    memory.exchanges.push({
      ...said,
      standalone,
      turn: index + 1,
      score: 100,
      validated: true,
      findings: [],
    });
  }
  return { ...common, question };
}
