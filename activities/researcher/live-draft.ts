import { Context } from "@temporalio/activity";
import { cleanAnswer, settledPart, withSourcesBrackets } from "../../lib/answers/clean.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { linesOf, spokenSentences, type WrittenDraft } from "../../lib/answers/written-draft.js";
import { SAY_SIGNAL } from "../../lib/conversation/messages.js";
import { beginTake, type RoundId, writeTake } from "../../lib/store/turns/rounds.js";
import type { TurnStep } from "../steps/turn-step.js";

const BATCH_MS = 250;
const SIGNAL_DEADLINE_MS = 2_000;

/** One take of a draft, shown and heard while it is being written. */
export class LiveDraft {
  readonly #step: TurnStep;
  readonly #round: RoundId;
  readonly #language: string;
  readonly #take: number;
  #shown = "";
  #latest = "";
  #batch: NodeJS.Timeout | undefined;
  readonly #said: string[] = [];
  #spokenIsWhole = false;
  #writing: Promise<void> = Promise.resolve();
  #signalling: Promise<void> = Promise.resolve();

  private constructor(step: TurnStep, round: RoundId, language: string, take: number) {
    this.#take = take;
    this.#step = step;
    this.#round = round;
    this.#language = language;
  }

  static async begin(step: TurnStep, round: RoundId, language: string): Promise<LiveDraft> {
    return new LiveDraft(step, round, language, await step.write((sql) => beginTake(sql, round)));
  }

  /** Takes the model's output so far. */
  advance(partial: Record<string, unknown>, passages: readonly string[]): void {
    const { steps, spoken, answer } = partial;
    if (Array.isArray(steps) && steps.length > 0) return;
    if (typeof spoken === "string" && !this.#spokenIsWhole) {
      // Fields arrive in the order that they are written. A line is whole once something follows it.
      this.#spokenIsWhole = Object.keys(partial).at(-1) !== "spoken";
      const sentences = spokenSentences(withSourcesBrackets(spoken, passages));
      const lines = this.#linesOf(sentences.join(" "));
      this.#say(this.#spokenIsWhole ? lines : lines.slice(0, -1));
    }
    if (typeof answer !== "string") return;
    this.#latest = answer;
    this.#batch ??= setTimeout(
      () => {
        this.#batch = undefined;
        const text = this.#unshown(cleanAnswer(settledPart(this.#latest), passages.length, passages).text);
        if (text) this.#write(text);
      },
      this.#shown ? BATCH_MS : 0,
    );
  }

  /** Stores the draft, and returns its take: a new one if a repair changed what was already shown or said. */
  async finish(draft: WrittenDraft): Promise<number> {
    clearTimeout(this.#batch);
    const lines = this.#linesOf(draft.spoken);
    if (
      !draft.answer.startsWith(this.#shown) ||
      this.#said.some((text, index) => text !== lines[index]?.text)
    ) {
      await this.abandon();
      return (await LiveDraft.begin(this.#step, this.#round, this.#language)).finish(draft);
    }
    this.#write(this.#unshown(draft.answer), draft);
    await this.#writing;
    await this.#signalling.catch(() => {});
    return this.#take;
  }

  /** Waits until this take has nothing in flight, so that another can begin. */
  async abandon(): Promise<void> {
    clearTimeout(this.#batch);
    await Promise.allSettled([this.#writing, this.#signalling]);
  }

  #unshown(answer: string): string {
    if (answer === this.#shown || !answer.startsWith(this.#shown)) return "";
    const text = answer.slice(this.#shown.length);
    this.#shown = answer;
    return text;
  }

  #write(text: string, draft?: WrittenDraft): void {
    const piece = { take: this.#take, text, draft };
    this.#writing = this.#writing.then(() => this.#step.write((sql) => writeTake(sql, this.#round, piece)));
    // The failure surfaces in `finish`.
    this.#writing.catch(() => {});
  }

  #linesOf(spoken: string): SpokenLine[] {
    const voice = { round: this.#round.round, take: this.#take, language: this.#language };
    return linesOf(spoken, { ...voice, speaker: "researcher", needsCheck: true });
  }

  /** After one signal fails no later one is sent, so the order holds. The activity's result has them all. */
  #say(lines: SpokenLine[]): void {
    for (const line of lines.slice(this.#said.length)) {
      this.#said.push(line.text);
      this.#signalling = this.#signalling.then(() => signalLine(line));
      this.#signalling.catch(() => {});
    }
  }
}

function signalLine(line: SpokenLine): Promise<void> {
  const { client, info } = Context.current();
  const { workflowId = "", runId } = info.workflowExecution ?? {};
  return client.withDeadline(Date.now() + SIGNAL_DEADLINE_MS, () =>
    client.workflow.getHandle(workflowId, runId).signal(SAY_SIGNAL, line),
  );
}
