import { Allow, parse } from "partial-json";
import { objectSoFar } from "./output.js";

type Fields = Record<string, unknown>;

/** The first half of a character such as an emoji, raw or escaped, whose second half has yet to come. */
const HALF_CHARACTER = /(?:[\ud800-\udbff]|\\u[dD][89abAB]\w{2}(?:\\u?\w{0,3})?)$/;

/** Tells a caller of one request's output as it grows, and never of a second version of it. */
export class Partials {
  private state: "silent" | "telling" | "closed" = "silent";

  constructor(
    private readonly keys: readonly string[],
    private readonly onPartial: ((partial: Fields) => void) | undefined,
  ) {}

  update(reply: string): void {
    if (!this.onPartial || this.state === "closed") return;
    const partial = parsePartial(reply);
    const keys = Object.keys(partial);
    // Callers take a new key to mean that those before it are whole, which holds only in schema order.
    const expected = this.keys.filter((key) => keys.includes(key));
    if (keys.length === 0 || keys.some((key, index) => key !== expected[index])) return;
    this.state = "telling";
    this.onPartial(partial);
  }

  /** The output is about to begin again. */
  restart(): void {
    if (this.state === "telling") this.state = "closed";
  }
}

function parsePartial(reply: string): Fields {
  const json = objectSoFar(reply);
  if (!json || HALF_CHARACTER.test(json)) return {};
  // Numbers are left out until whole, since 1 may become 12.
  return parse(json, Allow.STR | Allow.COLLECTION);
}
