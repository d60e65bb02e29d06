import { expect, it } from "vitest";
import { intervalSeconds } from "../../../lib/contract/interval.js";
import * as changes from "../../../lib/conversation/changes.js";

const finding = (text: string, quote = text) => ({ text, quote });
const price = (dollars: number) => finding(`The hosted plan costs ${dollars} dollars a month.`);
const changesSince = (known, findings, denied, passages = findings.map(({ quote }) => quote)) =>
  changes.changesSince(known, { findings, passages, denied });
const NOTHING = { added: [], changed: [], contradicted: [] };

it("takes a reworded claim from an unchanged source for no news", () => {
  const known = { findings: [price(40)], passages: [`Prices. ${price(40).quote} Ask us.`] };
  expect(changesSince(known, [finding("Hosting is forty bucks monthly.", price(40).quote)], [])).toEqual(
    NOTHING,
  );
});

it("tells a figure that returns to an old value", () => {
  const known = { findings: [price(50), price(40)], passages: [] };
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
  expect(changesSince(known, [finding("Basic costs $5.", "costs $5")], [], known.passages)).toEqual(NOTHING);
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

it.each([
  ["The ferry is running.", "The ferry is suspended."],
  ["The heating is on.", "The heating is off."],
  ["Boarding closes before noon.", "Boarding closes after noon."],
  ["Status: green", "Status: red"],
])("tells that “%s” became “%s”", (before, after) => {
  const { changed, contradicted } = changesSince(
    { findings: [finding(before)], passages: [before] },
    [finding(after)],
    [],
  );
  expect([...changed, ...contradicted]).toEqual([{ before, after }]);
});

it("tells a change that lies just past the quoted words", () => {
  const [before, after] = ["running", "suspended"].map((state) => `The ferry to the island is ${state}.`);
  const quote = "The ferry to the island";
  const known = { findings: [finding(before, quote)], passages: [before] };
  expect(changesSince(known, [finding(after, quote)], [], [after]).changed).toEqual([{ before, after }]);
});

it("reads intervals as people write them", () => {
  expect(["30m", "6 hours", "1D", "week", "90s"].map(intervalSeconds)).toEqual([
    1_800, 21_600, 86_400, 604_800, 90,
  ]);
  expect(["", "5", "1 month", "-1h", "1.5h"].map(intervalSeconds)).toEqual(Array(5).fill(null));
});
