import { existsSync } from "node:fs";
import { Command } from "commander";
import type { CheckResult } from "../../client/index.js";
import { checkRequestSchema } from "../../lib/contract/checks.js";
import { EXIT, Failure, UsageError } from "../failure.js";
import { readDocument, readStandardInput, readText } from "../input/text.js";
import {
  collect,
  DEFAULT_TOPIC,
  examples,
  type JsonFlag,
  jsonOption,
  topicOption,
  userOption,
  valid,
} from "../options.js";
import { conversationOf, withSession } from "../session.js";
import { show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";
import { claimsView } from "../views/claims.js";
import { draftView } from "../views/draft.js";
import { counted } from "../views/words.js";

interface CheckFlags extends JsonFlag {
  claim?: string[];
  claimsFile?: string;
  evidence?: string[];
  evidenceFile?: string[];
  strict?: boolean;
  topic?: string;
  user?: string;
}

const AS_JSON = '{"claims": ["…"], "evidence": ["…"]}';

export function checkCommand(): Command {
  return new Command("check")
    .description("check claims, or a whole draft, against evidence or a topic's documents")
    .argument("[claims...]", `each a claim, or one file with a draft (default: ${AS_JSON} on standard input)`)
    .option("-c, --claim <text>", "a claim (repeatable)", collect)
    .option("--claims-file <file>", "claims, one a line")
    .option("-e, --evidence <text>", "a text to check against (repeatable)", collect)
    .option("-f, --evidence-file <file>", "a document to check against (repeatable)", collect)
    .addOption(topicOption())
    .addOption(userOption())
    .option("--strict", `exit with ${EXIT.notValidated} unless every claim is supported`)
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        "soundcheck check draft.md --topic amcor",
        'soundcheck check "It opened in 1998." --evidence "It opened in 2004."',
        "soundcheck check --claims-file draft.txt --evidence-file report.pdf --strict",
        "soundcheck check --json < request.json",
      ),
    )
    .action(check);
}

async function check(given: string[], flags: CheckFlags): Promise<void> {
  const [only = ""] = given;
  const isDraft =
    given.length === 1 && (only === "-" || existsSync(only) || /^\S+\.(?:md|txt|docx|pdf|html)$/i.test(only));
  if (flags.topic && !isDraft)
    throw new UsageError("--topic checks a draft. Give one file, or - for standard input.");
  await (isDraft ? checkDraft(only, flags) : checkClaims(given, flags));
}

async function checkDraft(path: string, flags: CheckFlags): Promise<void> {
  const isText = /\.(?:md|markdown|txt)$/i.test(path);
  const draft = await (path === "-" ? readStandardInput() : isText ? readText(path) : readDocument(path));
  const evidence = await evidenceOf(flags);
  if (flags.topic && evidence.length > 0)
    throw new UsageError("Give either --topic or evidence, and not both.");
  const request = valid(checkRequestSchema, { text: draft, evidence }, fieldName);
  await withSession({ worker: true }, async (session) => {
    const { client, signal } = session;
    const topic = conversationOf(session, { user: flags.user, topic: flags.topic ?? DEFAULT_TOPIC });
    const result = await spinning("Checking the draft…", () =>
      evidence.length > 0 ? client.check(request, { signal }) : topic.check(draft, { signal }),
    );
    show(result, (checked, look) => draftView(draft, checked, look), flags);
    if (result.claims.some(({ verdict }) => verdict === "contradicted")) process.exitCode = EXIT.error;
    else if (flags.strict) requireSupport(result);
  });
}

async function checkClaims(claims: string[], flags: CheckFlags): Promise<void> {
  const hasFlags =
    claims.length > 0 || flags.claim || flags.claimsFile || flags.evidence || flags.evidenceFile;
  const request = valid(
    checkRequestSchema,
    await (hasFlags ? fromFlags(claims, flags) : fromStandardInput()),
    fieldName,
  );
  await withSession({ worker: true }, async ({ client, signal }) => {
    const what = request.claims ? counted(request.claims.length, "claim") : "the text";
    const result = await spinning(`Checking ${what}…`, () => client.check(request, { signal }));
    show(result, claimsView, flags);
    if (flags.strict) requireSupport(result);
  });
}

async function fromFlags(given: string[], flags: CheckFlags): Promise<unknown> {
  const lines = flags.claimsFile ? (await readText(flags.claimsFile)).split("\n") : [];
  const claims = [...given, ...(flags.claim ?? []), ...lines.filter((line) => line.trim())];
  if (claims.length === 0) throw new UsageError("There is no claim to check. Give --claim or --claims-file.");
  const evidence = await evidenceOf(flags);
  if (evidence.length === 0)
    throw new UsageError("There is no evidence. Give --evidence or --evidence-file.");
  return { claims, evidence };
}

async function evidenceOf(flags: CheckFlags): Promise<string[]> {
  const evidence = [...(flags.evidence ?? [])];
  for (const path of flags.evidenceFile ?? []) evidence.push(await readDocument(path));
  return evidence;
}

async function fromStandardInput(): Promise<unknown> {
  const text = process.stdin.isTTY ? "" : await readStandardInput();
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError(`Give --claim and --evidence, or JSON on standard input: ${AS_JSON}`);
  }
}

function fieldName([field, index]: PropertyKey[]): string {
  if (field === undefined) return "The request";
  if (field === "text") return "The draft";
  return index === undefined
    ? `The list of ${String(field)}`
    : `Item ${Number(index) + 1} of the ${String(field)}`;
}

function requireSupport({ claims }: CheckResult): void {
  if (claims.every(({ verdict }) => verdict === "supported")) return;
  throw new Failure("Not every claim is supported.", EXIT.notValidated);
}
