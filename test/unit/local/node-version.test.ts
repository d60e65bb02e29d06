import { expect, it } from "vitest";
import { requireNode } from "../../../scripts/project.js";

it.each(["20.19.0", "20.20.2", "22.12.0", "23.0.0", "24.11.1"])("takes Node %s", (version) => {
  expect(() => requireNode(version)).not.toThrow();
});

it.each(["18.20.0", "20.9.0", "20.18.3", "21.7.3", "22.0.0", "22.11.0"])("refuses Node %s", (version) => {
  expect(() => requireNode(version)).toThrow(`22.12, and this is ${version}`);
});
