// PDF.js's build for Node.js 20 replaces Array's `push` with a polyfill, for a case that never arises here.
// Reading takes a fifth less time with the engine's own.
const { push } = Array.prototype;
export const { getDocument, OPS, VerbosityLevel } = await import("pdfjs-dist/legacy/build/pdf.mjs");
await import(import.meta.resolve("pdfjs-dist/legacy/build/pdf.worker.mjs"));
Array.prototype.push = push;
