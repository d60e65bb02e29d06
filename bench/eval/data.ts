import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";

const question = z.string().min(1);
const SCHEMAS = {
  qa: z.object({ lang: z.string(), question, answers: z.array(z.string()).min(1), doc: z.string() }),
  filings: z.object({
    file: z.string(),
    question,
    answer: z.string().optional(),
    kind: z.string(),
    pages: z.array(z.int()).min(1),
  }),
  cells: z.object({ file: z.string(), question, figure: z.string(), scale: z.string().nullable() }),
  conversations: z.object({
    turns: z.array(z.object({ question, answerable: z.string(), passages: z.array(z.string()) })),
  }),
  passages: z.object({ id: z.string(), text: z.string() }),
  unanswerable: z.object({ question }),
  claims: z.object({
    source: z.string(),
    claim: z.string(),
    evidence: z.array(z.string()),
    label: z.enum(["supported", "unsupported"]),
  }),
  answers: z
    .object({ answer: z.string(), label: z.enum(["good", "bad"]) })
    .and(
      z.union([
        z.object({ evidence: z.array(z.string()) }),
        z.object({ file: z.string(), pages: z.array(z.int()).min(1) }),
      ]),
    ),
  followups: z.object({
    history: z.array(z.object({ question, answer: z.string() })),
    question,
    rewrite: z.string(),
  }),
};

export type Row<Name extends keyof typeof SCHEMAS> = z.infer<(typeof SCHEMAS)[Name]>;

export interface Article {
  name: string;
  text: string;
}

/** A folder in the formats of docs/evaluation.md. */
export class DataFolder {
  constructor(
    readonly path: string,
    /** At most this many rows of each file, evenly spaced. */
    readonly limit: number,
    /** Only every third line of the checker's files. Nothing may be tuned on those. */
    readonly heldOut = false,
  ) {}

  rows<Name extends keyof typeof SCHEMAS>(name: Name): Row<Name>[] {
    const file = this.#find(`${name}.jsonl`);
    const lines = readFileSync(file, "utf8")
      .replace(/^\uFEFF/, "")
      .split("\n");
    const rows = lines.flatMap((line, index) => {
      const isLeftOut = this.heldOut && (name === "claims" || name === "answers") && index % 3 !== 2;
      if (!line.trim() || isLeftOut) return [];
      try {
        return [SCHEMAS[name].parse(JSON.parse(line)) as Row<Name>];
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
        throw new Error(`Line ${index + 1} of ${file} cannot be read. ${cause}`);
      }
    });
    const step = Math.max(1, rows.length / this.limit);
    return rows.filter((_, index) => Math.floor(index / step) > Math.floor((index - 1) / step));
  }

  whole() {
    return new DataFolder(this.path, Number.POSITIVE_INFINITY);
  }

  articles(): Article[] {
    const folder = this.#find("docs");
    return readdirSync(folder)
      .filter((file) => file.endsWith(".txt"))
      .sort()
      .map((file) => ({ name: basename(file, ".txt"), text: readFileSync(join(folder, file), "utf8") }));
  }

  filing(name: string) {
    return readFileSync(this.#find(join("filings", name)));
  }

  has(name: string) {
    return existsSync(join(this.path, name));
  }

  #find(name: string) {
    const path = join(this.path, name);
    if (!existsSync(path)) throw new Error(`${path} is missing. Add it, or leave its part out with --only.`);
    return path;
  }
}

export function paragraphsOf({ text }: Article) {
  return text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
}

export function holdsAnswer(text: string, { answers }: Row<"qa">) {
  return answers.some((answer) => text.toLowerCase().includes(answer.toLowerCase()));
}
