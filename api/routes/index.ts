import type { Route } from "../http/route.js";
import { describeApi } from "../openapi.js";
import { askRoutes } from "./ask.js";
import { audioRoutes } from "./audio.js";
import { checkRoutes } from "./checks.js";
import { codecRoutes } from "./codec.js";
import { conversationRoutes } from "./conversations.js";
import { copyRoutes } from "./copies.js";
import { documentRoutes } from "./documents.js";
import { eventsRoute } from "./events.js";
import { feedRoutes } from "./feed.js";
import { serviceRoutes } from "./service.js";
import { turnRoutes } from "./turns.js";
import { uploadRoutes } from "./uploads.js";
import { watchRoutes } from "./watches.js";
import { webhookRoutes } from "./webhooks.js";

const openApiRoute: Route = {
  operation: "getOpenApi",
  method: "get",
  path: "/openapi.json",
  summary: "This description.",
  access: "anyone",
  replies: { 200: { description: "An OpenAPI 3.1 document.", types: ["application/json"] } },
  handle: ({ response }) => response.json(describeApi(GROUPS)),
};

/** In the order of `/docs`. */
const GROUPS: Record<string, Route[]> = {
  Conversations: [...conversationRoutes, ...copyRoutes],
  Turns: [...askRoutes, ...turnRoutes, eventsRoute, ...audioRoutes],
  Documents: [...uploadRoutes, ...documentRoutes],
  Checks: checkRoutes,
  Watches: watchRoutes,
  Feeds: feedRoutes,
  Webhooks: webhookRoutes,
  Service: [...serviceRoutes, openApiRoute, ...codecRoutes],
};

export const ROUTES: readonly Route[] = Object.values(GROUPS).flat();
