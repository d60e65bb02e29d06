import { LIMITS } from "../../lib/contract/limits.js";
import { loadRecording, reportStatus, saveTranscript } from "../../lib/store/turns/progress.js";
import { storableText } from "../../lib/text/characters.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/durably.js";
import { turnStep } from "../steps/turn-step.js";

export interface TranscriptionActivities {
  /** Turns a recording into the turn's question, and returns what was heard. */
  transcribe(turnId: string): Promise<string>;
}

export function transcriptionActivities(dependencies: Dependencies): TranscriptionActivities {
  const { database, transcriber } = dependencies;
  return {
    transcribe: (turnId) =>
      turnStep(dependencies, turnId, async ({ turn, signal, write }) => {
        const bytes = await loadRecording(database, turnId);
        if (!bytes) return turn.question;
        if (!transcriber)
          throw finalFailure("No transcriber is set up. `soundcheck doctor` says how.", "NoProvider");
        const heard = await transcriber.transcribe({ bytes, signal });
        const question = storableText(heard.slice(0, LIMITS.questionCharacters)).trim();
        if (!/[\p{L}\p{N}]/u.test(question)) {
          throw finalFailure(
            "No words were heard in the recording. Try again, closer to the microphone.",
            "Silence",
          );
        }
        await write(async (sql) => {
          await saveTranscript(sql, turnId, question);
          await reportStatus(sql, turnId, { message: `Heard “${question}”`, question });
        });
        return question;
      }),
  };
}
