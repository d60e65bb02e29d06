import { expect, test } from "vitest";
import { intentOf } from "../../../lib/retrieval/intent.js";
import { detectLanguage } from "../../../lib/text/language.js";

test.each([
  ["Summarize this document", "overview", ""],
  ["Can you give me a short summary?", "overview", ""],
  ["What is this file about?", "overview", ""],
  ["What are the key points?", "overview", ""],
  ["Fasse das Dokument zusammen", "overview", ""],
  ["Resume este documento", "overview", ""],
  ["总结一下这个文档", "overview", ""],
  ["Summarize the section on traffic", "overview", "traffic"],
  ["What is notes.pdf about?", "overview", "notes.pdf"],
  ["What do these files disagree on?", "disagreement", ""],
  ["Where do the two documents contradict each other?", "disagreement", ""],
  ["Do the reports disagree on the cost?", "disagreement", "cost"],
])("%j asks for: %s", (question, kind, topic) => {
  expect(intentOf(question, detectLanguage(question))).toMatchObject({ kind, topic });
});

test.each([
  "Who wrote the summary for ministers?",
  "What is a PDF?",
  "What does the report say about tolls?",
  "What is the difference between a tower and a pylon?",
  "When does the ferry resume?",
  "What ended the conflict?",
  "When did the conflict end?",
])("%j asks for a fact", (question) => {
  expect(intentOf(question, "en").kind).toBe("fact");
});
