import { cancellationSignal } from "@temporalio/activity";
import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { makeClip, type Urgency } from "../../lib/audio/mp3.js";
import { ProviderError } from "../../lib/providers/error.js";
import type { Speech } from "../../lib/providers/speech/speech.js";
import type { Sql } from "../../lib/store/database.js";
import { recordCall } from "../../lib/store/turns/calls.js";
import {
  deliverLine,
  type EncodedAudio,
  isSpoken,
  missingLines,
  saveAudio,
  saveFailure,
} from "../../lib/store/turns/clips.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import { isCurrentTake, loadRounds } from "../../lib/store/turns/rounds.js";
import { writeToTurn } from "../../lib/store/turns/writer.js";
import type { Dependencies, Meter } from "../dependencies.js";
import { retryDelay } from "../steps/failures.js";
import { despiteOutage } from "../steps/paid-calls.js";

export type ClosingPhrase = "nothingMore" | "earlierStands" | "revisionFailed";

export interface SpeechActivities {
  /**
   * With `isNext`, no line is ahead of this one, so it is delivered as it is stored.
   * With `outage`, which says what is wrong with the vendor, the fallback speaks.
   */
  speak(turnId: string, line: SpokenLine, isNext: boolean, outage?: string): Promise<void>;
  /** Puts a line next in the turn's audio. One that failed keeps its place, to be spoken later. */
  deliverClip(turnId: string, line: SpokenLine, failure: string | null): Promise<void>;
  /** What is said when revising ends without a better answer. */
  closingLines(turnId: string, phrase: ClosingPhrase, language: string): Promise<SpokenLine[]>;
  unspokenLines(turnId: string): Promise<SpokenLine[]>;
  respeak(turnId: string, line: SpokenLine): Promise<void>;
}

/** After all that a speaker says in a round. */
const CLOSING_SENTENCE = 1_000;

export function speechActivities(dependencies: Dependencies): SpeechActivities {
  const { database, meter, speech, fallbackSpeech } = dependencies;

  async function deliver(sql: Sql, turnId: string, line: SpokenLine, failure: string | null): Promise<void> {
    if (line.take !== null && !(await isCurrentTake(sql, { turnId, round: line.round }, line.take))) return;
    if (failure) await saveFailure(sql, turnId, line, failure);
    const waited = await deliverLine(sql, turnId, line);
    if (waited !== null) meter.firstAudio(waited);
  }

  return {
    async speak(turnId, line, isNext, outage) {
      const isAwaited = isNext || (line.needsCheck && line.sentence === 0);
      const voices = outage ? fallbackSpeech : speech;
      const made =
        !outage && (await isSpoken(database, turnId, line))
          ? null
          : await synthesize(voices, meter, line, isAwaited ? "now" : "later");
      if (outage) made?.warnings.unshift(`${outage} The voices of TTS_FALLBACK took over.`);
      // Any attempt may store a line's audio, and a line is delivered only once.
      await despiteOutage(() =>
        writeToTurn(database, { turnId, step: null }, async (sql) => {
          if (made) {
            await saveAudio(sql, turnId, line, made.audio);
            await recordCall(sql, turnId, { speechCharacters: made.characters });
            await addWarnings(sql, turnId, made.warnings);
          }
          if (isNext) await deliver(sql, turnId, line, null);
        }),
      );
    },

    deliverClip: (turnId, line, failure) =>
      writeToTurn(database, { turnId, step: null }, (sql) => deliver(sql, turnId, line, failure)),

    async closingLines(turnId, phrase, language) {
      const last = (await loadRounds(database, turnId)).findLast(({ validation }) => validation);
      const say = phrasebook(language);
      // "Nothing found" has been said already, and an English aside would jar in another language.
      if (!last || last.draft?.by === "nothing-found" || say.language !== language) return [];
      const speaker = phrase === "nothingMore" ? "researcher" : "validator";
      return [
        { round: last.round, take: null, speaker, sentence: CLOSING_SENTENCE, text: say[phrase], language },
      ];
    },

    unspokenLines: (turnId) => missingLines(database, turnId),

    async respeak(turnId, line) {
      try {
        const { audio } = await synthesize(speech, meter, line, "now");
        await despiteOutage(() => saveAudio(database, turnId, line, audio));
      } catch (error) {
        if (error instanceof ProviderError && retryDelay(error) === null) {
          await saveFailure(database, turnId, line, error.message);
        }
        throw error;
      }
    },
  };
}

async function synthesize(
  speech: Speech | null,
  meter: Meter,
  { text, before, speaker, language }: SpokenLine,
  urgency: Urgency,
): Promise<{ audio: EncodedAudio; characters: number; warnings: string[] }> {
  if (!speech) throw new ProviderError("none", "rejected", "TTS_PROVIDER is none: choose a speech provider.");
  const request = { text, before, speaker, language, signal: cancellationSignal() };
  const { sound, warning, characters = text.length } = await speech.speak(request);
  meter.used({ speechCharacters: characters });
  return {
    audio: await makeClip(sound, urgency),
    characters,
    warnings: warning ? [warning] : [],
  };
}
