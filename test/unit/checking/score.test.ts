import fc from "fast-check";
import { expect, it } from "vitest";
import { bestRound, isValidated, scoreOf } from "../../../lib/checking/score.js";

const findings = fc.record({
  verdicts: fc.array(fc.constantFrom("supported", "contradicted", "unsupported"), { maxLength: 12 }),
  answered: fc.double({ min: 0, max: 1, noNaN: true }),
  openGaps: fc.nat(6),
  invalidCitations: fc.nat(6),
});
const threshold = fc.nat(100);
const adding = (given, verdict) => ({ ...given, verdicts: [...given.verdicts, verdict] });

it("gives the documented examples", () => {
  const six = Array(6).fill("supported");
  const whole = { verdicts: six, answered: 1, openGaps: 0, invalidCitations: 0 };
  expect(scoreOf(whole)).toBe(100);
  expect(scoreOf({ ...whole, verdicts: six.with(0, "unsupported") })).toBe(83);
  expect(scoreOf({ ...whole, verdicts: six.with(0, "contradicted") })).toBe(42);
  expect(scoreOf({ ...whole, answered: 0.5, openGaps: 1 })).toBe(45);
});

it("stays within 0 and 100", () => {
  fc.assert(fc.property(findings, (given) => scoreOf(given) >= 0 && scoreOf(given) <= 100));
});

it("never falls with more support", () => {
  fc.assert(
    fc.property(findings, fc.nat(), (given, pick) => {
      const mended = given.verdicts.map((verdict, at) =>
        at === pick % given.verdicts.length ? "supported" : verdict,
      );
      const score = scoreOf(given);
      return scoreOf(adding(given, "supported")) >= score && scoreOf({ ...given, verdicts: mended }) >= score;
    }),
  );
});

it("never rises with a contradiction, a gap or a false citation", () => {
  fc.assert(
    fc.property(findings, (given) => {
      const worse = [
        adding(given, "contradicted"),
        { ...given, openGaps: given.openGaps + 1 },
        { ...given, invalidCitations: given.invalidCitations + 1 },
      ];
      return worse.every((other) => scoreOf(other) <= scoreOf(given));
    }),
  );
});

it("validates no contradicted answer and no answer to another question, at any threshold", () => {
  fc.assert(
    fc.property(findings, threshold, (given, least) => {
      return (
        !isValidated(adding(given, "contradicted"), least) && !isValidated({ ...given, answered: 0 }, least)
      );
    }),
  );
});

it("keeps the best round, and of equals the one heard last", () => {
  const rounds = [45, 60, 60, 30].map((score, round) => ({ round, score, validated: false }));
  expect(bestRound(rounds[0], ...rounds.slice(1)).round).toBe(2);
});
