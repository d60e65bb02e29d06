import { LIMITS } from "../../lib/contract/limits.js";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import {
  loadRecording,
  loadTurnFacts,
  reportStatus,
  saveTranscript,
} from "../../lib/store/turns/progress.js";
import { storableText } from "../../lib/text/characters.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/failures.js";
import { beginStep } from "../steps/turn-step.js";

export interface TranscriptionActivities {
  /** Turns a recording into the turn's question, and returns what was heard. */
  transcribe(task: { turn: OpenTurn }): Promise<string>;
}

export function transcriptionActivities(dependencies: Dependencies): TranscriptionActivities {
  const { database, transcriber } = dependencies;
  return {
    async transcribe({ turn }) {
      const { signal, write } = await beginStep(database, turn);
      const bytes = await loadRecording(database, turn.id);
      // An earlier attempt has put the words in its place.
      if (!bytes) return (await loadTurnFacts(database, turn.id))?.question ?? "";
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
        await saveTranscript(sql, turn.id, question);
        await reportStatus(sql, turn.id, { message: `Heard “${question}”`, question });
      });
      return question;
    },
  };
}
