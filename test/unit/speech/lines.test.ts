import { expect, test } from "vitest";
import { sourceAloud } from "../../../lib/answers/aloud.js";
import { linesOf, spokenSentences } from "../../../lib/answers/written-draft.js";
import { levelled } from "../../../lib/audio/level.js";
import { joinSamples } from "../../../lib/audio/pcm.js";
import { claimsOfLine } from "../../../lib/checking/heard.js";
import { durationMs, loudnessDb, sine } from "../../support/sound.js";

test("the researcher's first sentence goes alone, and the rest are joined", () => {
  const texts = (speaker: string) =>
    linesOf("It opened. It is long. It is red.", { speaker }).map(({ text, before }) => [text, before]);
  expect(texts("researcher")).toEqual([
    ["It opened.", undefined],
    ["It is long. It is red.", "It opened."],
  ]);
  expect(texts("validator")).toHaveLength(1);
});

test("a line's claims are its own, read with what came before", () => {
  const line = { before: "The bridge opened in 1932.", text: "It cost $5. You asked about the toll." };
  expect(claimsOfLine(line)).toMatchObject([{ text: "It cost $5.", follows: line.before }]);
});

test("removing markup joins no figures, and a table is told", () => {
  expect(spokenSentences("The **dose** is 2*5 mg.")).toEqual(["The dose is 2*5 mg."]);
  expect(spokenSentences("| | 2022 | 2023 |\n| --- | --- | --- |\n| Tolls | $12 | $15 |")).toEqual([
    "Tolls, 2022: $12; 2023: $15.",
  ]);
});

test("a source is named by title, page and month, in the listener's language", () => {
  const source = { title: "annual_report.pdf", page: 12, publishedAt: "2023-04-05" };
  expect(sourceAloud(source, "en")).toBe("annual report, page 12, April 2023");
  expect(sourceAloud(source, "de")).toBe("annual report, Seite 12, April 2023");
});

test("a quiet voice and a loud one come out alike, with the same pause", () => {
  const { samples, sampleRate } = sine(200, 1);
  const voice = (gain: number, silence: number) => {
    const gap = new Int16Array(silence * sampleRate);
    return levelled({ samples: joinSamples([gap, samples.map((each) => each * gain), gap]), sampleRate });
  };
  const [quiet, loud] = [voice(0.05, 1), voice(1, 2)];
  expect(loudnessDb(quiet)).toBeCloseTo(loudnessDb(loud), 0);
  expect([durationMs(quiet), durationMs(loud)]).toEqual([1_440, 1_440]);
});
