import { LIMITS } from "../domain/limits.js";
import { storableText } from "../domain/storable.js";
import type { Turn } from "../domain/turn.js";
import type { ConversationSnapshot } from "../domain/turn-messages.js";
import { hasEnded } from "../domain/turn-status.js";
import { loadSnapshot } from "../store/conversations.js";
import { type Ending, endTurn, type Outcome, outcomeOf } from "../store/turns/end.js";
import { loadRecording, reportStatus, saveTranscript, turnFacts } from "../store/turns/progress.js";
import type { Dependencies } from "./dependencies.js";
import { finalFailure } from "./steps/durably.js";
import { quickWrite } from "./steps/quick.js";
import { turnStep } from "./steps/turn-step.js";

export type { Ending, Outcome };

/** The settings that steer a turn's workflow. They pass through its history, so a replay sees the same. */
export interface TurnRules {
  askedBy: Turn["askedBy"];
  maxRounds: number;
  searchesWeb: boolean;
  speaks: boolean;
}

export interface LifecycleActivities {
  loadConversation(key: string): Promise<ConversationSnapshot | null>;
  /** Null if the turn has already ended. */
  openTurn(turnId: string): Promise<TurnRules | null>;
  /** Returns what was heard. */
  transcribe(turnId: string): Promise<string>;
  /** The first ending stands, and is the one returned. With null, it only reads it. */
  endTurn(turnId: string, ending: Ending | null): Promise<Outcome>;
}

export function lifecycleActivities(dependencies: Dependencies): LifecycleActivities {
  const { database, policy, meter, search, speech, transcriber } = dependencies;
  return {
    loadConversation: (key) => loadSnapshot(database, key),

    async openTurn(turnId) {
      const turn = await turnFacts(database, turnId);
      if (!turn || hasEnded(turn.status)) return null;
      const { askedBy, options, status } = turn;
      if (status === "queued") {
        const message = askedBy === "voice" ? "Listening to the question" : "Reading the question";
        await quickWrite(dependencies, turnId, (sql) =>
          reportStatus(sql, turnId, { status: "researching", message }),
        );
      }
      const searchesWeb = search !== null && options.scope !== "documents";
      return { askedBy, maxRounds: policy.maxRounds, searchesWeb, speaks: speech !== null };
    },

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

    async endTurn(turnId, ending) {
      const seconds = ending && (await database.transaction((sql) => endTurn(sql, turnId, ending)));
      const outcome = await outcomeOf(database, turnId);
      if (seconds !== null) meter.turnEnded(outcome.status, seconds, outcome.score);
      return outcome;
    },
  };
}
