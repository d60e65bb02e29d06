import { createHash } from "node:crypto";
import { HttpProblem } from "./problem.js";
import type { Call, Reply } from "./route.js";

export const AUDIO_REPLIES: Record<number, Reply> = {
  200: { description: "The audio.", types: ["audio/mpeg"] },
  206: { description: "The range asked for.", types: ["audio/mpeg"] },
};

/** Sends audio whole or by byte range, as players and podcast apps ask. */
export function sendAudio(call: Call, audio: Uint8Array): void {
  const bytes = Buffer.from(audio.buffer, audio.byteOffset, audio.length);
  const { start, end } = chooseRange(call, bytes.length, createHash("sha1").update(bytes).digest());
  call.response.type("audio/mpeg").send(bytes.subarray(start, end));
}

/** Which bytes of a file to send, with `end` not included. It sets the status and headers that say so. */
export function chooseRange(
  { request, response }: Call,
  size: number,
  hash: Buffer,
): { start: number; end: number } {
  const etag = `"${hash.toString("base64url")}"`;
  const isSameFile = (request.headers["if-range"] ?? etag) === etag;
  const ranges = isSameFile ? request.range(size, { combine: true }) : undefined;
  if (ranges === -1) {
    const headers = { "content-range": `bytes */${size}` };
    throw new HttpProblem(416, `The range is outside the file's ${size} bytes.`, headers);
  }
  response.set({ etag, "accept-ranges": "bytes", "cache-control": "private, no-cache" });
  const range =
    typeof ranges === "object" && ranges.type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
  if (!range) return { start: 0, end: size };
  response.status(206).set("content-range", `bytes ${range.start}-${range.end}/${size}`);
  return { start: range.start, end: range.end + 1 };
}
