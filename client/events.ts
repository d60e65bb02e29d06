import { createParser } from "eventsource-parser";
import type { TurnEvent } from "../lib/contract/events.js";
import { SoundcheckError } from "./error.js";
import { backOff } from "./retry.js";
import type { CallOptions, Transport } from "./transport.js";

export interface EventOptions extends CallOptions {
  /** The id of the last event already seen. */
  after?: number;
  /** How long to keep reconnecting without success. Default: two minutes. */
  patienceMs?: number;
  /** Told when the stream is lost, and when it is back. */
  onConnection?: (connected: boolean) => void;
}

/** Three of the server's keep-alives. */
const SILENCE_MS = 35_000;

/** Each of a turn's events once and in order, through any number of lost connections, ending with `end`. */
export async function* followEvents(
  transport: Transport,
  path: string,
  { after = 0, patienceMs = 120_000, signal, onConnection }: EventOptions,
): AsyncGenerator<TurnEvent> {
  let lastId = after;
  let failures = 0;
  let heardAt = Date.now();
  for (;;) {
    let connected = false;
    try {
      const headers = { accept: "text/event-stream", "last-event-id": String(lastId) };
      const response = await transport.send("GET", path, { headers, signal });
      if (response.status === 204 || !response.body) return;
      [connected, failures] = [true, 0];
      onConnection?.(true);
      for await (const event of readEvents(response.body)) {
        lastId = event.id;
        yield event;
        if (event.event === "end") return;
      }
      throw new SoundcheckError(`The event stream from ${transport.url} was lost.`, 0);
    } catch (error) {
      if (connected) heardAt = Date.now();
      if (!signal?.aborted) onConnection?.(false);
      await backOff(error, failures++, heardAt + patienceMs, signal);
    }
  }
}

/** Ends quietly when the connection breaks or falls silent. */
async function* readEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<TurnEvent> {
  const parsed: TurnEvent[] = [];
  const parser = createParser({
    onEvent: ({ id, event, data }) =>
      parsed.push({ id: Number(id), event, data: JSON.parse(data) } as TurnEvent),
  });
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const hangUp = (): Promise<void> => reader.cancel().catch(() => {});
  try {
    for (;;) {
      const watchdog = setTimeout(hangUp, SILENCE_MS);
      const chunk = await reader.read().catch(() => null);
      clearTimeout(watchdog);
      if (!chunk?.value) return;
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      yield* parsed.splice(0);
    }
  } finally {
    await hangUp();
  }
}
