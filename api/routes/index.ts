import type { Route } from "../http/route.js";
import { describeApi } from "../openapi.js";
import { askRoutes } from "./ask.js";
import { audioRoutes } from "./audio.js";
import { checkRoutes } from "./checks.js";
import { conversationRoutes } from "./conversations.js";
import { copyRoutes } from "./copies.js";
import { documentRoutes } from "./documents.js";
import { eventsRoute } from "./events.js";
import { feedRoutes } from "./feed.js";
import { serviceRoutes } from "./service.js";
import { turnRoutes } from "./turns.js";
import { uploadRoutes } from "./uploads.js";
import { watchRoutes } from "./watches.js";

const openApiRoute: Route = {
  operation: "getOpenApi",
  method: "get",
  path: "/openapi.json",
  summary: "This description.",
  access: "anyone",
  replies: { 200: { description: "An OpenAPI 3.1 document.", types: ["application/json"] } },
  handle: ({ response }) => response.json(describeApi(ROUTES)),
};

export const ROUTES: readonly Route[] = [
  ...serviceRoutes,
  openApiRoute,
  ...conversationRoutes,
  ...askRoutes,
  ...turnRoutes,
  eventsRoute,
  ...audioRoutes,
  ...uploadRoutes,
  ...documentRoutes,
  ...watchRoutes,
  ...feedRoutes,
  ...copyRoutes,
  ...checkRoutes,
];
