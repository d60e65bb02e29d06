import { expect, it } from "vitest";
import type { SearchOptions, Turn } from "../../../client/index.js";
import { carriedOptions } from "../../../web/state/carried-options.js";

const turn = (options: SearchOptions, askedBy = "text") => ({ options, askedBy }) as Turn;

it("puts the last question's choices over the defaults", () => {
  const defaults: SearchOptions = { scope: "both", recency: "week", excludeDomains: ["a.example"] };
  expect(carriedOptions([turn({ scope: "documents" })], defaults)).toEqual({
    ...defaults,
    scope: "documents",
  });
  expect(carriedOptions([turn({ recency: "day" })], defaults)).toEqual({ ...defaults, recency: "day" });
});

it("keeps to files when that is the default", () => {
  expect(carriedOptions([turn({ scope: "both" })], { scope: "documents" }).scope).toBe("documents");
});

it("follows a watch only when no other question is loaded", () => {
  expect(carriedOptions([turn({ scope: "documents" }), turn({ scope: "web" }, "watch")]).scope).toBe(
    "documents",
  );
  expect(carriedOptions([turn({ scope: "documents" }, "watch")]).scope).toBe("documents");
});
