import { expect, test } from "vitest";
import { phonemize } from "../../../lib/providers/local-models/inference/phonemes.js";

const marksOf = async (text: string) => (await phonemize(text, "espeak-ng", "en")).replace(/[^,;:.!?]/g, "");

test.each([
  ["Yes, it did; but when?", ",;?"],
  ['She said "no." Why!', ".!"],
  ["It is 3.5 or 1,200.", "."],
  ["Ask John F. Kennedy.", "."],
  ["The bridge (a long one) fell.", ",,."],
  ["--help", ""],
])("%s keeps the marks %s", async (text, marks) => {
  expect(await marksOf(text)).toBe(marks);
});

test("words become IPA", async () => {
  expect(await phonemize("Hello, bridge.", "espeak-ng", "en")).toBe("həlˈəʊ, bɹˈɪdʒ.");
});

test("a voice that eSpeak lacks is named", async () => {
  await expect(phonemize("Hello", "espeak-ng", "zz-nowhere")).rejects.toThrow("zz-nowhere");
});
