import { z } from "zod";
import { conversationPath } from "../../lib/contract/names.js";
import type { Turn } from "../../lib/contract/turn.js";
import type { StoredConversation } from "../../lib/store/conversations.js";
import { conversationOfFeed, createFeedSecret, revokeFeedSecret } from "../../lib/store/feed-secrets.js";
import { episodes, findTurn } from "../../lib/store/turns/read.js";
import { chapterFile, podcastFeed, transcript } from "../formats/podcast.js";
import { AUDIO_REPLIES } from "../http/bytes.js";
import { HttpProblem } from "../http/problem.js";
import type { Call, Route } from "../http/route.js";
import { sendTurnAudio } from "./audio.js";
import { CONVERSATION, conversationOf, itemOf } from "./lookup.js";

/** One way to reach a conversation's feed. */
interface Entrance extends Pick<Route, "path" | "access"> {
  name: string;
  open(call: Call): Promise<{ conversation: StoredConversation; path: string }>;
}

const MOST_EPISODES = 300;

const byToken: Entrance = {
  name: "Feed",
  path: CONVERSATION,
  async open(call) {
    const conversation = await conversationOf(call);
    return { conversation, path: conversationPath(conversation) };
  },
};

/** Podcast apps send no headers, so the address itself is the key. It opens the feed's routes alone. */
const bySecret: Entrance = {
  name: "SecretFeed",
  path: "/feeds/{secret}",
  access: "anyone",
  async open({ database, request }) {
    const secret = String(request.params.secret);
    const conversation = await conversationOfFeed(database, secret);
    if (!conversation) throw new HttpProblem(404, "This feed's address is unknown or has been revoked.");
    return { conversation, path: `/feeds/${secret}` };
  },
};

export const feedRoutes: Route[] = [
  ...routesThrough(byToken),
  ...routesThrough(bySecret),
  {
    operation: "shareFeed",
    method: "post",
    path: `${CONVERSATION}/feed-secret`,
    summary: "Make a secret address for the feed. It is shown once, and replaces any earlier one.",
    replies: { 201: { description: "The feed's address.", schema: z.object({ url: z.string() }) } },
    async handle(call) {
      const secret = await createFeedSecret(call.database, (await conversationOf(call)).id);
      call.response.status(201).json({ url: `${originOf(call)}/feeds/${secret}/feed.xml` });
    },
  },
  {
    operation: "revokeFeed",
    method: "delete",
    path: `${CONVERSATION}/feed-secret`,
    summary: "Revoke the feed's secret address.",
    replies: { 204: { description: "It no longer works." } },
    async handle(call) {
      await revokeFeedSecret(call.database, (await conversationOf(call)).id);
      call.response.status(204).end();
    },
  },
];

function routesThrough({ name, path, access, open }: Entrance): Route[] {
  async function episodeOf(call: Call): Promise<Turn> {
    const { conversation } = await open(call);
    return itemOf(call, { kind: "episode" }, (id) => findTurn(call.database, conversation.id, id));
  }
  return [
    {
      operation: `get${name}`,
      method: "get",
      path: `${path}/feed.xml`,
      access,
      summary: "The conversation as a podcast: an episode a spoken turn.",
      replies: { 200: { description: "RSS 2.0.", types: ["application/rss+xml"] } },
      async handle(call) {
        const { conversation, path: feedPath } = await open(call);
        const origin = originOf(call);
        const latest = await episodes(call.database, conversation.id, MOST_EPISODES);
        const feed = podcastFeed({ ...conversation, origin, base: origin + feedPath, episodes: latest });
        call.response.type("application/rss+xml").send(feed);
      },
    },
    {
      operation: `get${name}Episode`,
      method: "get",
      path: `${path}/episodes/{id}.mp3`,
      access,
      summary: "An episode: both voices in one MP3, with byte ranges.",
      replies: AUDIO_REPLIES,
      handle: async (call) => sendTurnAudio(call, await episodeOf(call)),
    },
    {
      operation: `get${name}Transcript`,
      method: "get",
      path: `${path}/episodes/{id}.vtt`,
      access,
      summary: "An episode's transcript.",
      replies: { 200: { description: "WebVTT.", types: ["text/vtt"] } },
      async handle(call) {
        const { audio } = await episodeOf(call);
        call.response.type("text/vtt").send(transcript(audio));
      },
    },
    {
      operation: `get${name}Chapters`,
      method: "get",
      path: `${path}/episodes/{id}.json`,
      access,
      summary: "A briefing's chapters.",
      replies: { 200: { description: "Podcasting 2.0 chapters.", types: ["application/json+chapters"] } },
      async handle(call) {
        const { chapters } = await episodeOf(call);
        call.response.type("application/json+chapters").send(chapterFile(chapters));
      },
    },
  ];
}

function originOf({ settings, request }: Call): string {
  return settings.PUBLIC_URL?.replace(/\/+$/, "") ?? `${request.protocol}://${request.host}`;
}
