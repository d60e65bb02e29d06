import { setTimeout as delay } from "node:timers/promises";
import type { ConversationClient } from "../../../client/index.js";
import {
  documentWorkflowId,
  speechWorkflowId,
  turnWorkflowId,
  watchScheduleId,
} from "../../../workflows/definitions.js";
import { competent, type Script } from "../../stand-ins/colleague.js";
import type { StandIn } from "../../stand-ins/server.js";
import { speechServerFaults } from "../../stand-ins/speech-server.js";
import type { Stack } from "../../support/stack.js";

export interface Stage {
  stack: Stack;
  script: Script;
  speech: StandIn;
  /** Keeps a workflow's history as it is now. */
  keep(name: string, workflowId: string, runId?: string): Promise<void>;
}

const KEY = "ada:tidewatch";
const ABOUT = "Tidewatch is a database for sensor readings. Tidewatch was designed by Ines Okafor in 2019.";
const LICENCE = "The licence of Tidewatch allows any use.";
const PRICING = "The hosted plan of Tidewatch costs 40 dollars a month.";

export function pagesFor(query: string) {
  const [title, text] = /licence/.test(query) ? ["licence", LICENCE] : ["about", ABOUT];
  return [{ title, url: `https://tidewatch.example/${title}`, text }];
}

/** Takes every kind of workflow through its states, which also leaves every kind of row. */
export async function playScenes(stage: Stage): Promise<ConversationClient> {
  const talk = stage.stack.client.conversation("ada", "Tidewatch");
  const scenes = [
    documents,
    speechFailure,
    revision,
    failure,
    cancellation,
    watch,
    check,
    longLife,
    openTurns,
  ];
  for (const scene of scenes) {
    await scene(stage, talk);
    for (const name of Object.keys(stage.script)) delete stage.script[name];
  }
  await talk.setDefaults({ scope: "both" });
  await talk.shareFeed();
  await stage.keep("conversation-idle", KEY);
  return talk;
}

async function documents(stage: Stage, talk: ConversationClient) {
  const { id } = await talk.addDocument("pricing.txt", new TextEncoder().encode(PRICING));
  await keepEnded(stage, "document", documentWorkflowId(KEY, id));
  await talk.addDocument("broken.pdf", new TextEncoder().encode("%PDF-1.7 cut")).catch(() => {});
}

async function speechFailure(stage: Stage, talk: ConversationClient) {
  stage.speech.failNext(speechServerFaults.quota);
  const { id, number } = await talk.ask("What is Tidewatch?");
  await talk.respeak(id);
  await keepEnded(stage, "speak-again", speechWorkflowId(KEY, number));
}

async function revision(stage: Stage, talk: ConversationClient) {
  const { script, keep } = stage;
  const turn = turnWorkflowId(KEY, 2);
  const lacking = { answered: "partly", missing: ["What is the licence of Tidewatch?"] };
  script.research = async (input) => {
    await keep(input.review ? "turn-revising" : "turn-researching", turn);
    await keep("conversation-mid-turn", KEY);
    script.coverage = () => ({ ...competent.coverage(), ...(!input.review && lacking) });
    return competent.research(input);
  };
  script.summary = (input) => keep("turn-summarizing", turn).then(() => competent.summary(input));
  await talk.ask("Who designed Tidewatch, and on what terms?");
  await keepEnded(stage, "turn-done", turn);
}

async function failure(stage: Stage, talk: ConversationClient) {
  stage.script.plan = () => Promise.reject(new Error("This plan fails."));
  await keepEnded(stage, "turn-failed", turnWorkflowId(KEY, (await talk.ask("Is Tidewatch fast?")).number));
}

async function cancellation(stage: Stage, talk: ConversationClient) {
  const { id, number } = await askUntil(stage, "research", talk);
  await talk.cancel(id);
  await keepEnded(stage, "turn-cancelled", turnWorkflowId(KEY, number));
}

async function watch(stage: Stage, talk: ConversationClient) {
  const { id } = await talk.watch({ question: "What does the hosted plan of Tidewatch cost?", every: "7d" });
  await stage.stack.temporal.schedule.getHandle(watchScheduleId(KEY, id)).trigger();
  await keepEnded(stage, "watch-run", await firstOfType(stage, "watchRun"));
  const { number, id: turnId } = (await talk.turns({ before: "end", limit: 1 })).turns[0];
  for await (const _ of talk.events(turnId));
  await keepEnded(stage, "turn-of-watch", turnWorkflowId(KEY, number));
  await talk.controlWatch(id, "pause");
}

async function check(stage: Stage) {
  await stage.stack.client.check({ claims: [PRICING], evidence: [PRICING] });
  await keepEnded(stage, "check", await firstOfType(stage, "check"));
}

/** Its turns fail at once, which keeps the history small. */
async function longLife({ stack, script, keep }: Stage) {
  script.plan = () => Promise.reject(new Error("This plan fails."));
  const talk = stack.client.conversation("ada", "long");
  const runId = async () => (await stack.temporal.workflow.getHandle("ada:long").describe()).runId;
  await talk.ask("Why?");
  const firstRun = await runId();
  while ((await runId()) === firstRun) await talk.ask("Why?");
  await keep("conversation-continued-as-new", "ada:long", firstRun);
  await talk.delete();
}

async function openTurns(stage: Stage) {
  const busy = stage.stack.client.conversation("ada", "busy");
  await askUntil(stage, "coverage", busy);
  await busy.submit("What is Tidewatch?");
}

/** Asks, and returns once the model has been asked for `step`, which it never answers. */
async function askUntil({ script }: Stage, step: keyof Script, talk: ConversationClient) {
  const reached = new Promise<void>((resolve) => {
    script[step] = () => new Promise(() => resolve());
  });
  const [turn] = await Promise.all([talk.submit("Who designed Tidewatch?"), reached]);
  return turn;
}

async function keepEnded({ stack, keep }: Stage, name: string, workflowId: string) {
  await stack.temporal.workflow
    .getHandle(workflowId)
    .result()
    .catch(() => {});
  await keep(name, workflowId);
}

/** Temporal's list lags behind. */
async function firstOfType({ stack }: Stage, type: string): Promise<string> {
  for (;;) {
    for await (const run of stack.temporal.workflow.list({ query: `WorkflowType = '${type}'` })) {
      return run.workflowId;
    }
    await delay(100);
  }
}
