import { expect, test } from "vitest";
import { FRAMES, melSpectrogram } from "../../../lib/providers/local-models/inference/mel.js";

const levels = melSpectrogram(80)(Int16Array.from({ length: 16_000 }, (_, n) => ((n * n * 7) % 2001) - 1000));

// From WhisperFeatureExtractor of Python's transformers, for the same second of noise.
test.each([
  [0, 0, 0.5034],
  [10, 50, 0.413],
  [40, 99, 0.3799],
  [79, 101, -0.6697],
  [20, 2000, -1.4966],
])("band %i at frame %i is what Whisper was trained on", (band, frame, expected) => {
  expect(levels[band * FRAMES + frame]).toBeCloseTo(expected, 3);
});
