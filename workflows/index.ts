export { conversation } from "./conversation.js";
export { embedPassages, readDocument } from "./documents.js";
export { section } from "./report.js";
export { check, watchRun } from "./single-steps.js";
export { turn } from "./turn.js";
export { speakAgain } from "./voices.js";
export { deliverWebhook } from "./webhooks.js";
