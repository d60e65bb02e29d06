import type { Briefing } from "../activities/briefings/briefing.js";
import type { Memory } from "../lib/conversation/memory.js";
import type { Ending } from "../lib/conversation/messages.js";
import { toleratedReason } from "./failures.js";
import { step } from "./steps.js";
import type { Voices } from "./voices.js";

/** Makes an episode a chapter at a time, while the listener hears the one before. It leaves the memory as it was. */
export async function brief(turn: Briefing["turn"], { gaps }: Memory, voices: Voices): Promise<Ending> {
  const { briefing, chapters, lines } = await step("Choose what to tell").planBriefing({ turn, gaps });
  voices.say(lines);

  const warnings: string[] = [];
  for (const [index, points] of chapters.entries()) {
    // A chapter is cut to the time that is left, which is known once the clips so far are made.
    await voices.finished();
    const task = { ...briefing, number: index + 1, points };
    const { writeChapter } = step(`Chapter ${task.number}: write and check`);
    const written = await writeChapter({ ...task, byQuotes: false }).catch((error: unknown) => {
      warnings.push(`${toleratedReason(error)} A chapter quotes its sources instead.`);
      return writeChapter({ ...task, byQuotes: true });
    });
    voices.say(written);
  }

  voices.say(await step("Tell what is disputed, and close").closeBriefing(briefing));
  await voices.finished();
  return { status: "done", keptRound: 1, warnings, memory: null };
}
