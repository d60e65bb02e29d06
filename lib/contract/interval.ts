const UNIT_SECONDS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, 60],
  [/^h((ou)?rs?)?$/, 3_600],
  [/^d(ays?)?$/, 86_400],
  [/^w(eeks?)?$/, 604_800],
];

/** The seconds in an interval such as `30m`, `6 hours` or `day`; null if it is none. */
export function intervalSeconds(text: string): number | null {
  const [, count = "1", unit = ""] = /^(\d{1,6})? ?([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const seconds = UNIT_SECONDS.find(([name]) => name.test(unit))?.[1];
  return seconds === undefined ? null : Number(count) * seconds;
}
