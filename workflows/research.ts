import type { Research, ResearchTask } from "../activities/researcher/draft.js";
import type { ResearchStep, TakenStep } from "../lib/conversation/steps.js";
import { toleratedReason } from "./failures.js";
import { step } from "./steps.js";

/**
 * The researcher looks at its evidence, and either answers or asks for steps and looks again.
 * Null if a revision found nothing new, and so wrote nothing.
 */
export async function research(task: Omit<ResearchTask, "looks">): Promise<Research | null> {
  const looks: TakenStep[][] = [];
  for (;;) {
    const reply = await step(`Round ${task.round}: answer, or ask for steps`).research({ ...task, looks });
    if (!reply || !("steps" in reply)) return reply;
    looks.push(await Promise.all(reply.steps.map((asked) => take(task, asked))));
  }
}

/** A step that fails is a result like any other: the researcher is told why. */
async function take({ turn, plan }: Omit<ResearchTask, "looks">, asked: ResearchStep): Promise<TakenStep> {
  const taking = step(`${asked.kind} ${asked.detail}`).takeStep({ turn, plan, step: asked });
  return { ...asked, outcome: await taking.catch(toleratedReason) };
}
