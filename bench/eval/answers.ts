import type { Claim } from "../../lib/contract/validation.js";
import { byGroup, percent } from "./figures.js";
import { plantsIn } from "./planting.js";
import { withProgress } from "./progress.js";

export interface RatedAnswer {
  kind: "prose" | "filings";
  answer: string;
  evidence: string[];
  label: "good" | "bad";
}

export type Check = (text: string, evidence: string[]) => Promise<Claim[]>;

/** An answer with a smaller share of its claims supported is flagged. */
const ENOUGH_SUPPORTED = 0.7;

const isSupported = (claim?: Claim) => claim?.verdict === "supported";
const isContradicted = ({ verdict }: Claim) => verdict === "contradicted";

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
