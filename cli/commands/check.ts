import { Command } from "commander";
import type { CheckResult } from "../../client/index.js";
import { checkRequestSchema } from "../../lib/contract/checks.js";
import { EXIT, Failure, UsageError } from "../failure.js";
import { readDocument, readStandardInput, readText } from "../input/text.js";
import { collect, examples, type JsonFlag, jsonOption, valid } from "../options.js";
import { withSession } from "../session.js";
import { show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";
import { claimsView } from "../views/claims.js";
import { counted } from "../views/words.js";

interface CheckFlags extends JsonFlag {
  claim?: string[];
  claimsFile?: string;
  evidence?: string[];
  evidenceFile?: string[];
  strict?: boolean;
}

const AS_JSON = '{"claims": ["…"], "evidence": ["…"]}';

export function checkCommand(): Command {
  return new Command("check")
    .description("check any claims against any evidence")
    .argument("[claims...]", `each a claim (default: ${AS_JSON} on standard input)`)
    .option("-c, --claim <text>", "a claim (repeatable)", collect)
    .option("--claims-file <file>", "claims, one a line")
    .option("-e, --evidence <text>", "a text to check against (repeatable)", collect)
    .option("-f, --evidence-file <file>", "a document to check against (repeatable)", collect)
    .option("--strict", `exit with ${EXIT.notValidated} unless every claim is supported`)
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        'soundcheck check "It opened in 1998." --evidence "It opened in 2004."',
        "soundcheck check --claims-file draft.txt --evidence-file report.pdf --strict",
        "soundcheck check --json < request.json",
      ),
    )
    .action(check);
}

async function check(claims: string[], flags: CheckFlags): Promise<void> {
  const hasFlags =
    claims.length > 0 || flags.claim || flags.claimsFile || flags.evidence || flags.evidenceFile;
  const request = valid(
    checkRequestSchema,
    await (hasFlags ? fromFlags(claims, flags) : fromStandardInput()),
    fieldName,
  );
  await withSession({ worker: true }, async ({ client, signal }) => {
    const result = await spinning(`Checking ${counted(request.claims.length, "claim")}…`, () =>
      client.check(request, { signal }),
    );
    show(result, claimsView, flags);
    if (flags.strict) requireSupport(result);
  });
}

async function fromFlags(given: string[], flags: CheckFlags): Promise<unknown> {
  const lines = flags.claimsFile ? (await readText(flags.claimsFile)).split("\n") : [];
  const claims = [...given, ...(flags.claim ?? []), ...lines.filter((line) => line.trim())];
  if (claims.length === 0) throw new UsageError("There is no claim to check. Give --claim or --claims-file.");
  const evidence = [...(flags.evidence ?? [])];
  for (const path of flags.evidenceFile ?? []) evidence.push(await readDocument(path));
  if (evidence.length === 0)
    throw new UsageError("There is no evidence. Give --evidence or --evidence-file.");
  return { claims, evidence };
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
  return index === undefined
    ? `The list of ${String(field)}`
    : `Item ${Number(index) + 1} of the ${String(field)}`;
}

function requireSupport({ claims }: CheckResult): void {
  if (claims.every(({ verdict }) => verdict === "supported")) return;
  throw new Failure("Not every claim is supported.", EXIT.notValidated);
}
