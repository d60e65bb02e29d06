import fc from "fast-check";
import { expect, test } from "vitest";
import { keywords, termsOf } from "../../../lib/text/terms.js";
import { wordsOf } from "../../../lib/text/words.js";

test.each([
  ["en", "A bridge's cables", "bridges cable"],
  ["en", "She wrote and built", "writing builds"],
  ["en", "harbour centre organised", "harbor centers organize"],
  ["en", "Zürich ﬁnal ＡＢＣ", "zurich final abc"],
  ["en", "31,000", "31000"],
  ["de", "die Häuser der Straße", "Haus Strassen"],
  ["es", "¿Cuáles son las canciones?", "canción"],
  ["fr", "l'église", "les eglises"],
  ["ru", "книгами", "книга"],
])("in %s, %j matches %j", (language, text, other) => {
  expect(termsOf(text, language)).toEqual(termsOf(other, language));
  expect(termsOf(text, language)).not.toEqual([]);
});

test("keeps apart what only looks alike", () => {
  expect(new Set(termsOf("C C++ C# 3.50 350 US", "en")).size).toBe(6);
  expect(termsOf("काम", "hi")).not.toEqual(termsOf("कम", "hi"));
});

test("cuts Chinese and Japanese into pairs of characters, without question words", () => {
  expect(termsOf("谁设计了港口大桥ABC？", "zh")).toEqual(["设计", "港口", "口大", "大桥", "abc"]);
  expect(termsOf("東京タワー", "ja")).toEqual(["東京", "京タ", "タワ", "ワー"]);
});

test("keywords are the content words as typed", () => {
  expect(keywords("Who designed Zürich's bridges in 1990?", "en")).toEqual([
    "designed",
    "Zürich",
    "bridges",
    "1990",
  ]);
});

test("Latin words are the same beside another script", () => {
  const latin = fc.string({
    unit: fc.integer({ min: 0x20, max: 0x24f }).map((code) => String.fromCharCode(code)),
  });
  fc.assert(
    fc.property(latin, (text) => void expect(wordsOf(`${text} 橋`)).toEqual([...wordsOf(text), "橋"])),
  );
});
