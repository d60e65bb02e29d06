import { APIError, type OpenAI } from "openai";
import { Stream } from "openai/streaming";

/** The events of a streamed reply. Some servers answer with one JSON body instead: that is the only event. */
export async function* replyEvents<Event>(client: OpenAI, response: Response): AsyncGenerator<Event> {
  if (!/json|html/.test(response.headers.get("content-type") ?? "") && response.body) {
    yield* Stream.fromSSEResponse<Event>(response, new AbortController(), client);
    return;
  }
  const body = await response.json();
  if (body.error) throw new APIError(undefined, body.error, undefined, response.headers);
  yield body;
}
