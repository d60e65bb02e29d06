import fc from "fast-check";
import { expect, test } from "vitest";
import { choosePostgres } from "../../../lib/local/programs/postgres.js";

const major = fc.integer({ min: 12, max: 19 });
const installations = fc.array(fc.record({ bin: fc.string(), major, hasVector: fc.boolean() }));

test("existing data is opened by its own major version or by none", () => {
  fc.assert(
    fc.property(installations, major, (candidates, dataMajor) => {
      const isInstalled = candidates.some((candidate) => candidate.major === dataMajor);
      expect(choosePostgres(candidates, dataMajor)?.major).toBe(isInstalled ? dataMajor : undefined);
    }),
  );
});

test("new data gets pgvector before a newer version, but never a version that is too old", () => {
  const candidates = [
    { bin: "newest", major: 18, hasVector: false },
    { bin: "too old", major: 12, hasVector: true },
    { bin: "with pgvector", major: 15, hasVector: true },
    { bin: "plain", major: 16, hasVector: false },
  ];

  expect(choosePostgres(candidates, undefined)?.bin).toBe("with pgvector");
  expect(choosePostgres(candidates.toSpliced(2, 1), undefined)?.bin).toBe("newest");
});
