import { expect, test } from "vitest";
import { detectLanguage } from "../../../lib/text/language.js";

test.each([
  ["en", "Where is Rio de Janeiro?"],
  ["en", "Was Einstein German?"],
  ["en", "What does 木漏れ日 mean?"],
  ["de", "Was ist Python?"],
  ["es", "¿Quién es Obama?"],
  ["fr", "Qui a écrit Hamlet ?"],
  ["it", "Chi ha progettato il ponte?"],
  ["pt", "O que é Python?"],
  ["pl", "Kto to jest Chopin?"],
  ["vi", "Ai là người thiết kế cầu?"],
  ["ru", "Что такое Kubernetes?"],
  ["ar", "ما هي عاصمة مصر؟"],
  ["zh", "LangGraph是什么"],
  ["ja", "橋を設計したのは誰ですか"],
  ["ko", "한국의 수도는?"],
])("finds %s in %j", (language, question) => {
  expect(detectLanguage(question)).toBe(language);
});

test.each(["", "42?", "LangGraph", "🙂"])("falls back on %j", (text) => {
  expect(detectLanguage(text, "de")).toBe("de");
});

test("a clear question overrules the fallback", () => {
  expect(detectLanguage("Who designed the bridge?", "de")).toBe("en");
  expect(detectLanguage("Who designed the bridge?", "zh")).toBe("en");
});
