import type { Section } from "../../lib/contract/document.js";
import type { Claim } from "../../lib/contract/validation.js";
import { createReader } from "../../lib/documents/index.js";
import { textOf } from "../../lib/documents/passages.js";
import { startOpenAi } from "../../test/stand-ins/openai.js";
import { credulousVerdicts } from "../../test/stand-ins/verdicts.js";
import { type Stack, startStack } from "../../test/support/stack.js";
import type { DataFolder } from "./data.js";
import { byGroup, percent } from "./figures.js";
import { plantsIn } from "./planting.js";
import { withProgress } from "./progress.js";

interface RatedAnswer {
  kind: "prose" | "filings";
  answer: string;
  evidence: string[];
  label: "good" | "bad";
}

type Check = (text: string, evidence: string[]) => Promise<Claim[]>;

/** An answer with a smaller share of its claims supported is flagged. */
const ENOUGH_SUPPORTED = 0.7;

const isSupported = (claim?: Claim) => claim?.verdict === "supported";
const isContradicted = ({ verdict }: Claim) => verdict === "contradicted";

export async function evaluateAnswers(data: DataFolder, { client }: Stack, label = "answers") {
  const check: Check = async (text, evidence) => (await client.check({ text, evidence })).claims;
  return measureAnswers(label, await ratedAnswers(data), check);
}

/** The validator is a stand-in that calls every claim supported. */
export async function evaluateCredulousModel(data: DataFolder) {
  const model = await startOpenAi({ reply: ({ input }) => credulousVerdicts(input) });
  try {
    const stack = await startStack(model.env);
    return await evaluateAnswers(data, stack, "credulous").finally(stack.stop);
  } finally {
    await model.close();
  }
}

const filings = new Map<string, Section[]>();

/** An answer on a filing has the text of its pages as evidence. */
async function ratedAnswers(data: DataFolder) {
  const answers: RatedAnswer[] = [];
  for (const row of data.rows("answers")) {
    if ("evidence" in row) {
      answers.push({ ...row, kind: "prose" });
      continue;
    }
    const file = { name: row.file, bytes: data.filing(row.file), signal: new AbortController().signal };
    const sections = filings.get(row.file) ?? (await createReader().read(file)).sections;
    filings.set(row.file, sections);
    const evidence = row.pages.map((number) => textOf(sections.filter(({ page }) => page === number)));
    answers.push({ ...row, kind: "filings", evidence });
  }
  return answers;
}

/** Checks each answer whole, and each good one again with a figure changed. */
export async function measureAnswers(label: string, answers: readonly RatedAnswer[], check: Check) {
  const results = await withProgress(label, answers, async (rated) => {
    const { answer, evidence } = rated;
    const claims = await check(answer, evidence);
    const plants = [];
    for (const plant of rated.label === "good" ? plantsIn(answer, evidence) : []) {
      const holding = (all: Claim[], figure: string) =>
        all.find(({ text }) => text.includes(plant.before + figure + plant.after));
      const changed = await check(plant.answer, evidence);
      const unseen = changed.filter(({ text }) => !claims.some((claim) => claim.text === text));
      const planted = holding(unseen, plant.wrong) ?? holding(changed, plant.wrong);
      // A figure that is in no claim is neither supported nor caught.
      plants.push({
        before: isSupported(holding(claims, plant.right)),
        caught: planted && !isSupported(planted),
      });
    }
    return { ...rated, claims, plants };
  });

  return byGroup(
    results,
    ({ kind }) => kind,
    (group) => {
      const [good = [], bad = []] = ["good", "bad"].map((wanted) =>
        group.filter((each) => each.label === wanted),
      );
      const [claims, plants] = [good.flatMap((each) => each.claims), good.flatMap((each) => each.plants)];
      return {
        counts: { good: good.length, bad: bad.length, claims: claims.length, plants: plants.length },
        goodWithContradiction: percent(good, (each) => each.claims.some(isContradicted)),
        goodClaimsSupported: percent(claims, isSupported),
        figureSupportedBefore: percent(plants, ({ before }) => before),
        plantedNotSupported: percent(plants, ({ caught }) => caught),
        badFlagged: percent(
          bad,
          (each) =>
            each.claims.some(isContradicted) ||
            each.claims.filter(isSupported).length < ENOUGH_SUPPORTED * Math.max(1, each.claims.length),
        ),
      };
    },
  );
}
