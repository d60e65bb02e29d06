import { createHash } from "node:crypto";
import { HttpProblem } from "./problem.js";
import type { Call, Reply } from "./route.js";

export const AUDIO_REPLIES: Record<number, Reply> = {
  200: { description: "The audio.", types: ["audio/mpeg"] },
  206: { description: "The range asked for.", types: ["audio/mpeg"] },
};

/** Sends audio whole or by byte range, as players and podcast apps ask. */
export function sendAudio({ request, response }: Call, audio: Uint8Array): void {
  const bytes = Buffer.from(audio.buffer, audio.byteOffset, audio.length);
  const etag = `"${createHash("sha1").update(bytes).digest("base64url")}"`;
  const isSameFile = (request.headers["if-range"] ?? etag) === etag;
  const ranges = isSameFile ? request.range(bytes.length, { combine: true }) : undefined;
  if (ranges === -1) {
    const headers = { "content-range": `bytes */${bytes.length}` };
    throw new HttpProblem(416, `The range is outside the file's ${bytes.length} bytes.`, headers);
  }
  response.type("audio/mpeg").set({ etag, "accept-ranges": "bytes", "cache-control": "private, no-cache" });
  const range =
    typeof ranges === "object" && ranges.type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
  if (range) response.status(206).set("content-range", `bytes ${range.start}-${range.end}/${bytes.length}`);
  response.send(range ? bytes.subarray(range.start, range.end + 1) : bytes);
}
