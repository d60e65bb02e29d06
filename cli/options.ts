import { Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { nameProblem } from "../lib/contract/names.js";
import { type SearchOptions, searchOptionsSchema } from "../lib/contract/requests.js";
import { UsageError } from "./failure.js";

/** Also the web page's, so that both show the same conversations at first. */
export const DEFAULT_USER = "Guest";
export const DEFAULT_TOPIC = "general";

export interface JsonFlag {
  json?: boolean;
}

export interface ConversationFlags extends JsonFlag {
  user?: string;
  topic: string;
}

export interface SearchFlags extends Pick<SearchOptions, "scope" | "recency"> {
  includeDomain?: string[];
  excludeDomain?: string[];
}

export function userOption(): Option {
  return new Option(
    "-u, --user <name>",
    `whose conversations (default: the token's user, else ${DEFAULT_USER})`,
  ).argParser(asName);
}

export function topicOption(): Option {
  return new Option("-t, --topic <name>", "the conversation's topic").argParser(asName);
}

export function jsonOption(): Option {
  return new Option("--json", "print the result as JSON");
}

/** A command that acts on one conversation. */
export function conversationCommand(name: string): Command {
  return new Command(name)
    .addOption(userOption())
    .addOption(topicOption().default(DEFAULT_TOPIC))
    .addOption(jsonOption());
}

export function withSearchFlags(command: Command): Command {
  const { scope, recency } = searchOptionsSchema.shape;
  return command
    .addOption(new Option("--scope <where>", "where to look").choices(scope.unwrap().options))
    .addOption(
      new Option("--recency <span>", "how recent web pages must be").choices(recency.unwrap().options),
    )
    .option("--include-domain <domain>", "search only this site (repeatable)", collect)
    .option("--exclude-domain <domain>", "leave this site out (repeatable)", collect);
}

export function searchOptionsOf({
  scope,
  recency,
  includeDomain,
  excludeDomain,
}: SearchFlags): SearchOptions {
  const domains = (flag: string, given: string[] | undefined): string[] | undefined =>
    valid(searchOptionsSchema.shape.includeDomains, given, () => flag);
  return {
    scope,
    recency,
    includeDomains: domains("--include-domain", includeDomain),
    excludeDomains: domains("--exclude-domain", excludeDomain),
  };
}

/** Checks input by the server's own schema, so that it is refused before any server starts. */
export function valid<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  subject: (path: PropertyKey[]) => string,
): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    // Our messages go on from their subject. The library's are sentences of their own.
    /^[a-z]/.test(message) ? `${subject(path)} ${message}.` : `${subject(path)}: ${message}.`,
  );
  throw new UsageError([...new Set(problems)].join(" "));
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function asName(name: string): string {
  const problem = nameProblem(name);
  if (problem) throw new InvalidArgumentError(`The name ${problem}.`);
  return name;
}

export function asCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
