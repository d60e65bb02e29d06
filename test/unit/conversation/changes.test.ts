import { expect, it } from "vitest";
import { intervalSeconds } from "../../../lib/contract/interval.js";
import { changesSince } from "../../../lib/conversation/changes.js";

const finding = (text: string, quote = text) => ({ text, quote });
const price = (dollars: number) => finding(`The hosted plan costs ${dollars} dollars a month.`);
const NOTHING = { added: [], changed: [], contradicted: [] };

it("takes a reworded claim from an unchanged source for no news", () => {
  const known = { findings: [price(40)], passages: [`Prices. ${price(40).quote} Ask us.`] };
  expect(changesSince(known, [finding("Hosting is forty bucks monthly.", price(40).quote)], [])).toEqual(
    NOTHING,
  );
});

it("tells a figure that returns to an old value", () => {
  const known = { findings: [price(50), price(40)], passages: [price(50).quote] };
  expect(changesSince(known, [price(40)], []).changed).toEqual([
    { before: price(50).text, after: price(40).text },
  ]);
});

it("tells a figure that lost a digit", () => {
  const [was, now] = [finding("The plan costs $50"), finding("The plan costs $5")];
  expect(changesSince({ findings: [was], passages: [was.quote] }, [now], []).changed).toHaveLength(1);
});

it("finds old words after a longer figure that begins like them", () => {
  const known = { findings: [], passages: ["Pro costs $50. Basic costs $5."] };
  expect(changesSince(known, [finding("Basic costs $5.", "costs $5")], [])).toEqual(NOTHING);
});

it("tells each change once: new, or denied", () => {
  const [was, now] = [finding("Tidewatch supports Windows."), finding("Tidewatch does not support Windows.")];
  const office = finding("The company opened an office in Porto.");
  expect(
    changesSince({ findings: [was], passages: [] }, [now, office], [finding(was.text, now.text)]),
  ).toEqual({
    added: [office.text],
    changed: [],
    contradicted: [{ before: was.text, after: now.text }],
  });
});

it("reads intervals as people write them", () => {
  expect(["30m", "6 hours", "1D", "week", "90s"].map(intervalSeconds)).toEqual([
    1_800, 21_600, 86_400, 604_800, 90,
  ]);
  expect(["", "5", "1 month", "-1h", "1.5h"].map(intervalSeconds)).toEqual(Array(5).fill(null));
});
