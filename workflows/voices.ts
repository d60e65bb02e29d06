import { ActivityFailure, ApplicationFailure, setHandler } from "@temporalio/workflow";
import type { CheckedLine, Settled } from "../activities/validator/check-line.js";
import { dialogue } from "../lib/answers/phrases/dialogue.js";
import type { SpokenLine } from "../lib/answers/written-draft.js";
import type { Speaker } from "../lib/contract/turn.js";
import { saySignal } from "./definitions.js";
import { toleratedReason } from "./failures.js";
import { localStep, step } from "./steps.js";

interface Sound {
  /** Why the line has no audio, or null if it has. */
  failure: string | null;
  isVendorDown: boolean;
  isFallback: boolean;
}

/** A wrong key or voice is not among these: it must be mended, not covered up. */
const SPENT_OR_DOWN = /: (?:quota|rate-limit|unavailable|timeout|bad-output)$/;
/** A place that no other line has. */
const ASIDE = 2_000;

/**
 * Speaks beside the turn's main line. Every line is synthesized and checked at once,
 * and is delivered, in order, when both are done.
 */
export class Voices {
  muted: boolean;
  readonly #turnId: string;
  readonly #hasFallback: boolean;
  readonly #said = new Set<string>();
  readonly #sounds = new Map<string, Promise<Sound>>();
  readonly #checks = new Map<string, Promise<CheckedLine>>();
  #delivered: Promise<void> = Promise.resolve();
  #undelivered = 0;
  #lastSpeaker: Speaker | null = null;
  /** Why the fallback has taken over. It keeps the rest of the turn, so that the voices change only once. */
  #outage: string | undefined;

  constructor(turnId: string, { muted, hasFallback = false }: { muted: boolean; hasFallback?: boolean }) {
    this.#turnId = turnId;
    this.#hasFallback = hasFallback;
    this.muted = muted;
    // Anyone can signal a workflow, and an error here would fail its task for ever.
    setHandler(saySignal, (line) => this.say(typeof line?.text === "string" ? [line] : []));
  }

  /** A line may arrive twice: by signal as it is written, and again with the finished draft. */
  say(lines: readonly SpokenLine[]): void {
    if (this.muted) return;
    for (const line of lines) {
      const id = `${placeOf(line)}/${line.take}`;
      if (this.#said.has(id)) continue;
      this.#said.add(id);
      const ahead = this.#delivered;
      this.#delivered = unawaited(line.needsCheck ? this.#release(line, ahead) : this.#speak(line, ahead));
    }
  }

  /** The verdicts that these lines were heard with. */
  async settled(lines: readonly SpokenLine[]): Promise<Settled[]> {
    const checks = await Promise.all(lines.map((line) => this.#checks.get(wordsOf(line))));
    return checks.flatMap((check) => check?.settled ?? []);
  }

  finished(): Promise<void> {
    return this.#delivered;
  }

  async #release(line: SpokenLine, ahead: Promise<void>): Promise<void> {
    this.#undelivered++;
    const checking = this.#check(line, this.#checks.get(wordsOf(line)));
    this.#checks.set(wordsOf(line), checking);
    unawaited(this.#sound(line, false));
    const { lines } = await checking;
    await lines.reduce((previous, heard) => this.#speak(heard, previous), ahead);
    this.#undelivered--;
  }

  /** A restarted draft waits for its last take's check, and then finds that call paid for. */
  async #check(line: SpokenLine, earlier?: Promise<CheckedLine>): Promise<CheckedLine> {
    if (earlier) await earlier;
    try {
      return await step(`Check: ${line.text}`).checkLine(this.#turnId, line);
    } catch (error) {
      toleratedReason(error);
      return { lines: [aside(line, "unchecked"), line], settled: [] };
    }
  }

  async #speak(line: SpokenLine, ahead: Promise<void>): Promise<void> {
    // A listener may be waiting for this one, so it does not come back here to be delivered.
    const isNext = this.#undelivered++ === 0 && !this.#sounds.has(wordsOf(line));
    let [sound] = await Promise.all([this.#sound(line, isNext), ahead]);
    const takesOver = this.#hasFallback && sound.isVendorDown && !this.#outage;
    if (takesOver) this.#outage = sound.failure ?? undefined;
    const isRemade = this.#outage !== undefined && !sound.isFallback;
    if (isRemade) {
      const remade = unawaited(this.#synthesize(line, false));
      // No voice changes in the middle of what it says: the other one steps in first.
      if (takesOver && this.#lastSpeaker === line.speaker)
        await this.#speak(aside(line, "voicesChange"), ahead);
      sound = await remade;
    }
    if (sound.failure || !isNext || isRemade)
      await localStep("Deliver a clip").deliverClip(this.#turnId, line, sound.failure);
    this.#lastSpeaker = line.speaker;
    this.#undelivered--;
  }

  /** A restarted draft often says the same again, and that sound is paid for already. */
  #sound(line: SpokenLine, isNext: boolean): Promise<Sound> {
    const sound = this.#sounds.get(wordsOf(line)) ?? this.#synthesize(line, isNext);
    this.#sounds.set(wordsOf(line), sound);
    return sound;
  }

  async #synthesize(line: SpokenLine, isNext: boolean): Promise<Sound> {
    const isFallback = this.#outage !== undefined;
    try {
      await step(`${line.speaker}: ${line.text}`).speak(this.#turnId, line, isNext, this.#outage);
      return { failure: null, isVendorDown: false, isFallback };
    } catch (error) {
      const cause = error instanceof ActivityFailure ? error.cause : undefined;
      const isVendorDown = cause instanceof ApplicationFailure && SPENT_OR_DOWN.test(cause.type ?? "");
      return { failure: toleratedReason(error), isVendorDown, isFallback };
    }
  }
}

/** A workflow of its own: makes an ended turn's missing clips again. What still fails keeps its warning. */
export async function speakAgain(turnId: string): Promise<void> {
  const lines = await localStep("Find the missing clips").unspokenLines(turnId);
  await Promise.allSettled(lines.map((line) => step(`${line.speaker}: ${line.text}`).respeak(turnId, line)));
}

/** What the other voice says before a line. */
function aside(
  { round, take, speaker, sentence, language }: SpokenLine,
  phrase: "unchecked" | "voicesChange",
): SpokenLine {
  const say = dialogue(language);
  const other = speaker === "researcher" ? "validator" : "researcher";
  return {
    round,
    take,
    speaker: other,
    sentence: ASIDE + sentence,
    text: say[phrase],
    language: say.language,
  };
}

function placeOf({ round, speaker, sentence }: SpokenLine): string {
  return [round, speaker, sentence].join("/");
}

function wordsOf(line: SpokenLine): string {
  return `${placeOf(line)}/${line.text}`;
}

/** A cancelled turn never asks how its speech ended. */
function unawaited<Result>(work: Promise<Result>): Promise<Result> {
  work.catch(() => {});
  return work;
}
