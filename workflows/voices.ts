import { setHandler } from "@temporalio/workflow";
import type { SpokenLine } from "../lib/answers/written-draft.js";
import { saySignal } from "./definitions.js";
import { toleratedReason } from "./failures.js";
import { localStep, step } from "./steps.js";

/** Speaks beside the turn's main line: every sentence is synthesized at once, and delivered in order. */
export class Voices {
  muted: boolean;
  readonly #turnId: string;
  readonly #said = new Set<string>();
  readonly #sounds = new Map<string, Promise<string | null>>();
  #delivered: Promise<void> = Promise.resolve();
  #undelivered = 0;

  constructor(turnId: string, { muted }: { muted: boolean }) {
    this.#turnId = turnId;
    this.muted = muted;
    setHandler(saySignal, (line) => this.say([line]));
  }

  /** A line may arrive twice: by signal as it is written, and again with the finished draft. */
  say(lines: readonly SpokenLine[]): void {
    if (this.muted) return;
    for (const line of lines) {
      const place = [line.round, line.speaker, line.sentence].join("/");
      if (this.#said.has(`${place}/${line.take}`)) continue;
      this.#said.add(`${place}/${line.take}`);
      this.#delivered = this.#speak(line, `${place}/${line.text}`);
      // A cancelled turn never asks whether its speech finished.
      this.#delivered.catch(() => {});
    }
  }

  finished(): Promise<void> {
    return this.#delivered;
  }

  async #speak(line: SpokenLine, soundKey: string): Promise<void> {
    // A restarted draft often says the same again, and that sound is paid for already.
    const paidFor = this.#sounds.get(soundKey);
    // A listener may be waiting for this one, so it does not come back here to be delivered.
    const isNext = this.#undelivered++ === 0 && !paidFor;
    const sound = paidFor ?? synthesize(this.#turnId, line, isNext);
    this.#sounds.set(soundKey, sound);
    const [failure] = await Promise.all([sound, this.#delivered]);
    if (failure || !isNext) await localStep("Deliver a clip").deliverClip(this.#turnId, line, failure);
    this.#undelivered--;
  }
}

/** A workflow of its own: makes an ended turn's missing clips again. What still fails keeps its warning. */
export async function speakAgain(turnId: string): Promise<void> {
  const lines = await localStep("Find the missing clips").unspokenLines(turnId);
  await Promise.allSettled(lines.map((line) => step(`${line.speaker}: ${line.text}`).respeak(turnId, line)));
}

/** Why the line has no audio, or null if it has. */
async function synthesize(turnId: string, line: SpokenLine, isNext: boolean): Promise<string | null> {
  try {
    await step(`${line.speaker}: ${line.text}`).speak(turnId, line, isNext);
    return null;
  } catch (error) {
    return toleratedReason(error);
  }
}
