import { expect, test } from "vitest";
import { encodeWav } from "../../../web/composer/wav.js";

test("a recording is 16-bit mono WAV, with loud samples clipped rather than wrapped", async () => {
  const file = Buffer.from(await encodeWav(Float32Array.of(0, 0.5, 2, -2), 16_000).arrayBuffer());
  const header = "RIFF,\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data\x08\0\0\0";
  expect(file.toString("latin1", 0, 44)).toBe(header);
  expect([44, 46, 48, 50].map((offset) => file.readInt16LE(offset))).toEqual([0, 16_384, 32_767, -32_767]);
});
