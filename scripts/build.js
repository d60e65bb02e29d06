import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parts } from "./parts.js";
import { report, root } from "./project.js";

const INPUTS_OF_EVERY_PART = ["package-lock.json", "scripts/parts.js"];

/**
 * Builds the named parts, or all, where their sources have changed.
 * @param {string[]} names
 */
export async function build(names) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown)
    throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(parts).join(", ")}.`);
  /** @param {keyof typeof parts} name */
  const wanted = (name) => names.length === 0 || names.includes(name);

  async function buildBackEnd() {
    // The workflows are bundled from the compiled server.
    if (wanted("server") || wanted("workflows")) await buildIfStale("server");
    if (wanted("workflows")) await buildIfStale("workflows");
  }
  const results = await Promise.allSettled([buildBackEnd(), wanted("web") && buildIfStale("web")]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** @param {keyof typeof parts} name */
async function buildIfStale(name) {
  const { inputs, output, build } = parts[name];
  const stamp = join(root, "dist", ".built", name);
  const sources = fingerprint([...inputs, ...INPUTS_OF_EVERY_PART]);
  if (existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, "utf8") === sources) return;
  report(`Building the ${name}…`);
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, sources);
}

/**
 * By content: a checkout or a copy changes the times of files that have not changed.
 * @param {string[]} inputs
 */
function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(path) {
  const found = statSync(join(root, path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}
