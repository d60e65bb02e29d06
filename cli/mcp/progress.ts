import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";

export type ToolCall = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Clients give up on a call that has been silent for about a minute. */
const REPEAT_MS = 15_000;

/** Runs `work`, and passes on what it says as progress notifications, if the client asked for them. */
export async function withProgress<Result>(
  { _meta, sendNotification }: ToolCall,
  work: (say: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  let latest = "Working";
  function say(message: string): void {
    latest = message;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: "notifications/progress", params }).catch(() => {});
  }
  const repeat = setInterval(() => say(latest), REPEAT_MS);
  return work(say).finally(() => clearInterval(repeat));
}
