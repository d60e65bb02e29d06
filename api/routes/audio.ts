import { z } from "zod";
import { joinClips } from "../../lib/audio/mp3.js";
import { type Turn, turnSchema } from "../../lib/contract/turn.js";
import { clipAudio, turnAudio } from "../../lib/store/turns/clips.js";
import { startSpeakingAgain } from "../../lib/temporal/start.js";
import { AUDIO_REPLIES, sendAudio } from "../http/bytes.js";
import { HttpProblem } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";
import { forAWhile, waitField } from "../http/waiting.js";
import { CONVERSATION, conversationOf, itemOf, turnOf } from "./lookup.js";

export const audioRoutes: Route[] = [
  route({
    operation: "getTurnAudio",
    method: "get",
    path: `${CONVERSATION}/turns/{id}/audio`,
    summary: "All of a turn's clips so far as one MP3, with byte ranges.",
    replies: AUDIO_REPLIES,
    handle: async (call) => sendTurnAudio(call, (await turnOf(call)).turn),
  }),

  route({
    operation: "getClip",
    method: "get",
    path: `${CONVERSATION}/turns/{id}/clips/{clip}.mp3`,
    summary: "One clip, with byte ranges. A clip's `url` points here.",
    replies: AUDIO_REPLIES,
    async handle(call) {
      const { id: conversationId } = await conversationOf(call);
      const turnId = await itemOf(call, { kind: "turn" }, async (id) => id);
      const find = (clipId: string): Promise<Buffer | null> =>
        clipAudio(call.database, { conversationId, turnId, clipId });
      sendAudio(call, await itemOf(call, { name: "clip", kind: "clip" }, find));
    },
  }),

  route({
    operation: "speakAgain",
    method: "post",
    path: `${CONVERSATION}/turns/{id}/speech`,
    summary: "Make an ended turn's missing clips again.",
    query: z.object({ wait: waitField }),
    replies: {
      200: { description: "It has been tried, or no clip was missing.", schema: turnSchema },
      202: { description: "Speaking has begun.", schema: turnSchema },
    },
    async handle(call) {
      const { conversation, turn } = await turnOf(call);
      if (!turn.endedAt)
        throw new HttpProblem(409, "This turn is still running. Ask again once it has ended.");
      if (turn.missingClips === 0) return call.response.json(turn);
      const spoken = await startSpeakingAgain(call.temporal, conversation.key, turn);
      const over =
        call.query.wait &&
        (await forAWhile(call, spoken).then(
          () => true,
          () => false,
        ));
      return call.response.status(over ? 200 : 202).json((await turnOf(call)).turn);
    },
  }),
];

export async function sendTurnAudio(call: Call, turn: Turn): Promise<void> {
  const clips = await turnAudio(call.database, turn.id);
  if (clips.length === 0) {
    throw new HttpProblem(404, "This turn has no audio: speech is off, failed, expired or has not begun.");
  }
  sendAudio(call, joinClips(clips));
}
