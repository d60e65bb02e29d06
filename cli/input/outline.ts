import { type Outline, outlineSchema } from "../../lib/contract/requests.js";
import { UsageError } from "../failure.js";
import { valid } from "../options.js";
import { oneLine } from "../terminal/safe.js";
import { readText } from "./text.js";

const HEADING = /^#{1,6}[ \t]+/m;

/** An outline as people edit it: a heading for each section, with its question beneath. */
export function outlineText(outline: Outline): string {
  return outline.map(({ title, question }) => `## ${oneLine(title)}\n  ${oneLine(question)}`).join("\n\n");
}

export async function readOutline(path: string): Promise<Outline> {
  return parseOutline(await readText(path), path);
}

/** Also takes the JSON of the API. A section with no question is researched by its title. */
export function parseOutline(text: string, name: string): Outline {
  const subject = ([index, field]: PropertyKey[]): string =>
    typeof index === "number"
      ? `${name}, section ${index + 1}${field ? `: the ${String(field)}` : ""}`
      : name;
  return valid(
    outlineSchema,
    text.trimStart().startsWith("[") ? fromJson(text, name) : fromHeadings(text, name),
    subject,
  );
}

function fromHeadings(text: string, name: string): Outline {
  const [before = "", ...sections] = text.split(HEADING);
  if (before.trim() || sections.length === 0)
    throw new UsageError(
      `${name} must begin with a section: a line such as “## Costs”, and its question beneath.`,
    );
  return sections.map((section) => {
    const [title = "", ...question] = section.split("\n");
    return { title, question: oneLine(question.join(" ")).trim() || title };
  });
}

function fromJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${name} is not valid JSON: ${(error as Error).message}.`);
  }
}
