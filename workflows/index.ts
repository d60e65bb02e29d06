export { conversation } from "./conversation.js";
export { embedPassages, readDocument } from "./documents.js";
export { check, speakAgain, watchRun } from "./errands.js";
export { turn } from "./turn.js";
