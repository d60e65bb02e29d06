import { calculate } from "../../../lib/answers/calculate.js";
import type { Candidate } from "../../../lib/contract/research.js";
import type { OpenTurn } from "../../../lib/conversation/messages.js";
import type { Plan } from "../../../lib/conversation/plan.js";
import type { Action, ResearchStep } from "../../../lib/conversation/steps.js";
import { textOf } from "../../../lib/documents/passages.js";
import type { WebPage } from "../../../lib/providers/search/search.js";
import { listHeadings, readRange } from "../../../lib/store/browsing.js";
import { storeResult } from "../../../lib/store/turns/calls.js";
import { reportStep } from "../../../lib/store/turns/progress.js";
import type { Dependencies } from "../../dependencies.js";
import { callKey, payOnce } from "../../steps/paid-calls.js";
import { beginStep, type TurnStep } from "../../steps/turn-step.js";
import { type EvidenceRequest, gatherEvidence } from "../evidence/gather.js";
import { searchOnce } from "../search.js";
import { type Finding, findingKey } from "./findings.js";
import { readPart } from "./whole-documents.js";

export interface StepActivities {
  /** Takes one step that the researcher asked for, and says in a line what came of it. */
  takeStep(task: { turn: OpenTurn; plan: Plan; step: ResearchStep }): Promise<string>;
}

const PASSAGES_A_SEARCH = 6;
const PASSAGES_A_WEB_PAGE = 10;
const PASSAGES_AROUND = 2;
const OUTLINE_CHARACTERS = 9_000;
const SHORTEST_OUTLINE_LINE = 40;
const LONGEST_PAGE = 300_000;

export function stepActivities(dependencies: Dependencies): StepActivities {
  return {
    async takeStep({ turn, plan, step: asked }) {
      const step = await beginStep(dependencies.database, turn);
      if (asked.action.type === "refused") return asked.action.reason;
      await step.write((sql) => reportStep(sql, turn.id, { kind: asked.kind, detail: asked.detail }));
      const finding = await find(dependencies, step, plan, asked.action);
      if (typeof finding === "string") return finding;
      await step.write((sql) => storeResult(sql, turn.id, findingKey(asked), finding));
      return finding.outline ? "Found its headings." : `Found ${finding.passages.length} passages.`;
    },
  };
}

/** A string is the whole result. */
async function find(
  dependencies: Dependencies,
  step: TurnStep,
  plan: Plan,
  action: Exclude<Action, { type: "refused" }>,
): Promise<Finding | string> {
  const { database } = dependencies;
  const { turn, signal } = step;
  const best = async (question: string, request: Partial<EvidenceRequest>): Promise<Finding> => {
    const nothing = { conversationId: null, pages: [], extra: [], limit: PASSAGES_A_SEARCH };
    const asking = { question, queries: [question], language: plan.language, signal };
    const { sources } = await gatherEvidence(dependencies, { ...nothing, ...asking, ...request });
    return { passages: sources.map(({ n, ...passage }): Candidate => passage) };
  };

  switch (action.type) {
    case "calculate": {
      const result = calculate(action.expression);
      return "value" in result ? `= ${result.value}` : result.problem;
    }
    case "searchWeb": {
      const request = { ...action.filters, query: action.query, language: plan.language };
      return best(action.query, {
        pages: [await searchOnce(dependencies, turn.id, JSON.stringify(request), request)],
      });
    }
    case "searchDocuments": {
      const { query, document } = action;
      // A document's name steers the search to it.
      const { passages } = await best(`${query} ${document?.title ?? ""}`.trim(), {
        conversationId: turn.conversationId,
      });
      return { passages: passages.filter(({ documentId }) => !document || documentId === document.id) };
    }
    case "webPage": {
      const page = await fetchPage(dependencies, step, action.url);
      return best(plan.standalone, { pages: [[page]], limit: PASSAGES_A_WEB_PAGE });
    }
    case "outline": {
      const outline = outlineOf(await listHeadings(database, action.documentId));
      return outline ? { passages: [], outline } : "It has no headings.";
    }
    case "pages":
      return { passages: await readRange(database, action, "pages") };
    case "around": {
      const [first, last] = [action.position - PASSAGES_AROUND, action.position + PASSAGES_AROUND];
      return { passages: await readRange(database, { ...action, first, last }, "positions") };
    }
    case "part":
      return readPart(dependencies, step, plan, action);
  }
}

function fetchPage(dependencies: Dependencies, { turn, signal }: TurnStep, url: string): Promise<WebPage> {
  const { fetcher, reader } = dependencies;
  return payOnce(dependencies, { turnId: turn.id, key: callKey("page", url) }, async () => {
    const file = await fetcher(url, signal);
    const { title = file.name, sections, publishedOn } = await reader.read({ ...file, signal });
    return {
      value: { title, url, text: textOf(sections).slice(0, LONGEST_PAGE), publishedAt: publishedOn },
      usage: {},
    };
  });
}

/** A line a page. Where that is too long, each page keeps fewer of its headings, and then pages are skipped. */
function outlineOf(headings: readonly { heading: string; page: number }[]): string {
  const byPage = new Map<number, string[]>();
  for (const { heading, page } of headings)
    byPage.set(page, [...(byPage.get(page) ?? []), heading.split(" › ").at(-1) ?? ""]);
  const skip = Math.ceil((byPage.size * SHORTEST_OUTLINE_LINE) / OUTLINE_CHARACTERS);
  const pages = [...byPage].filter((_, index) => index % skip === 0);
  return pages
    .map(([page, own]) => `${page}: ${own.join("; ").slice(0, OUTLINE_CHARACTERS / pages.length)}`)
    .join("\n");
}
