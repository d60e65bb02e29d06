import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { readEnvFile } from "../../lib/config/env-file.js";
import { loadSettings } from "../../lib/config/settings.js";
import startServers from "../../test/support/global-setup.js";
import { startStack } from "../../test/support/stack.js";
import { evaluateAnswers, evaluateCredulousModel } from "./answers.js";
import { evaluateClaims } from "./claims.js";
import { evaluateConversations } from "./conversations.js";
import { DataFolder } from "./data.js";
import { evaluateCells, evaluateFilings } from "./filings.js";
import { evaluateFollowUps } from "./follow-ups.js";
import { evaluateNearMisses, evaluateQuestions, evaluateUnanswerable } from "./questions.js";

const PARTS = {
  followups: evaluateFollowUps,
  claims: evaluateClaims,
  answers: evaluateAnswers,
  credulous: evaluateCredulousModel,
  qa: evaluateQuestions,
  unanswerable: evaluateUnanswerable,
  "near-misses": evaluateNearMisses,
  conversations: evaluateConversations,
  filings: evaluateFilings,
  cells: evaluateCells,
};
type Part = keyof typeof PARTS;

/** What the evaluation takes from the user's settings: how to think, but not where to run, search or speak. */
const MEASURED_SETTING =
  /^(?:LLM_|OPENAI_|MODELS?_|VALIDAT|EMBEDDING_|LOCAL_|HF_|XDG_|SUMMARY_|MAX_(?:ROUNDS|CALLS))/;

function measuredSettings() {
  const given = Object.entries({ ...readEnvFile(".env"), ...process.env });
  const measured = Object.fromEntries(given.filter(([name]) => MEASURED_SETTING.test(name)));
  return { ...measured, LOCAL_MODELS: loadSettings().LOCAL_MODELS, LOCAL_TRANSCRIPTION_MODEL: "none" };
}

async function evaluate(data: DataFolder, parts: readonly Part[]) {
  const settings = measuredSettings();
  const stopServers = await startServers();
  try {
    const stack = await startStack(settings);
    try {
      const { providers } = await stack.client.status();
      const { model, embeddings, checker } = providers ?? {};
      const figures: Record<string, unknown> = { providers: { model, embeddings, checker } };
      for (const part of parts) figures[part] = await PARTS[part](data, stack);
      return figures;
    } finally {
      await stack.stop();
    }
  } finally {
    await stopServers();
  }
}

function rowCount(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const command = new Command("npm run eval --")
  .description("Measures the configured providers on a folder of data: see docs/evaluation.md.")
  .addArgument(new Argument("<folder>", "with docs/ and the .jsonl files"))
  .addOption(new Option("--only <parts...>", "the parts to run").choices(Object.keys(PARTS)))
  .option("--limit <rows>", "at most this many rows of each file, evenly spaced", rowCount)
  .option("--held-out", "only the third of claims.jsonl and answers.jsonl that the checker was not tuned on")
  .option("--json", "print the figures on one line")
  .showHelpAfterError()
  .action(
    async (
      folder: string,
      { only = Object.keys(PARTS), limit = Number.POSITIVE_INFINITY, heldOut, json },
    ) => {
      const figures = await evaluate(new DataFolder(folder, limit, heldOut), only);
      console.log(JSON.stringify(figures, null, json ? 0 : 2));
    },
  );

await command.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
