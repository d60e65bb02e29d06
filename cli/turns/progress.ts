import type { EventData, TurnEvent } from "../../client/index.js";
import { type Look, stack } from "../terminal/look.js";
import { markdownLines } from "../terminal/markdown.js";
import { oneLine, printableCopy } from "../terminal/safe.js";
import { Spinner } from "../terminal/spinner.js";
import { scoreLines } from "../views/turn.js";
import { counted } from "../views/words.js";

const SECTION_MARKS = {
  planned: ["dim", "○"],
  begun: ["cyan", "◐"],
  done: ["green", "✓"],
  failed: ["red", "✗"],
} as const;

/** A turn as it happens. A draft may be dropped or revised, so it is only shown where it can be redrawn. */
export class Progress {
  readonly #spinner = new Spinner((look) => this.#draftLines(look));
  #round = 0;
  #draft = "";
  #validation: EventData<"validation"> | null = null;
  #status = "";
  #sections: { title: string; state: keyof typeof SECTION_MARKS }[] = [];
  /** Wrapping takes too long to repeat for every frame. */
  #drawn: { width: number; lines: string[] } | null = null;

  take(given: TurnEvent): void {
    const { event, data } = printableCopy(given);
    this.#drawn = null;
    switch (event) {
      case "status":
        this.#track(data);
        this.#say(data.message);
        break;
      case "sources":
        this.#say(`Found ${counted(data.sources.length, "passage")}`);
        break;
      case "restart":
        this.#begin(data.round);
        break;
      case "text":
        if (data.round !== this.#round) this.#begin(data.round);
        this.#draft += data.text;
        break;
      case "validation":
        this.#validation = data;
        this.#say(`Draft ${data.round} scored ${data.score}`);
        break;
    }
  }

  connection(connected: boolean): void {
    this.#spinner.say(connected ? this.#status : "The connection was lost. Reconnecting…");
  }

  stop(): void {
    this.#spinner.stop();
  }

  #track({ outline, section }: EventData<"status">): void {
    if (outline) this.#sections = outline.map(({ title }) => ({ title, state: "planned" }));
    const changed = section && this.#sections[section.number - 1];
    if (changed) changed.state = section.state;
  }

  #say(status: string): void {
    this.#status = status;
    this.#spinner.say(status);
  }

  #begin(round: number): void {
    this.#round = round;
    this.#draft = "";
    this.#validation = null;
  }

  #draftLines(look: Look): string[] {
    if (this.#drawn?.width !== look.width) {
      const score =
        this.#validation && !this.#validation.nothingToCheck ? scoreLines(this.#validation, look) : [];
      const sections = this.#sections.flatMap(({ title, state }) => {
        const [style, mark] = SECTION_MARKS[state];
        return look.wrap(oneLine(title), look.paint(style, `  ${mark} `));
      });
      const body = sections.length > 0 ? sections : markdownLines(this.#draft, look);
      this.#drawn = { width: look.width, lines: stack(body, score) };
    }
    return this.#drawn.lines;
  }
}
