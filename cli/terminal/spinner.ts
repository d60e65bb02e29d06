import { Look, stack } from "./look.js";
import { oneLine } from "./safe.js";
import { canRedraw, live, note } from "./screen.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 80;

/** Says what is happening: in place on a terminal, else as one line for each change. */
export class Spinner {
  readonly #above: (look: Look) => string[];
  readonly #timer: NodeJS.Timeout | undefined;
  #message = "";
  #frame = 0;

  /** `above` gives the lines to keep over the message, such as a draft that grows. */
  constructor(above: (look: Look) => string[] = () => []) {
    this.#above = above;
    this.#timer = canRedraw ? setInterval(() => this.#draw(), FRAME_MS).unref() : undefined;
  }

  say(message: string): void {
    const line = oneLine(message);
    if (line === this.#message) return;
    this.#message = line;
    if (canRedraw) this.#draw();
    else note(line);
  }

  stop(): void {
    clearInterval(this.#timer);
    live([]);
  }

  #draw(): void {
    const look = Look.of(process.stderr);
    const frame = look.paint("cyan", `${FRAMES[this.#frame++ % FRAMES.length]} `);
    const status = this.#message ? look.wrap(look.paint("dim", this.#message), frame) : [];
    live(stack(this.#above(look), status));
  }
}

export async function spinning<Result>(message: string, work: () => Promise<Result>): Promise<Result> {
  const spinner = new Spinner();
  spinner.say(message);
  try {
    return await work();
  } finally {
    spinner.stop();
  }
}
