import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { expect, it } from "vitest";

it("has a podcast cover that Apple takes: a square of 1,400 pixels in RGB", async () => {
  const cover = fileURLToPath(new URL("../../../web/public/assets/podcast-cover.png", import.meta.url));
  expect(await sharp(cover).metadata()).toMatchObject({
    width: 1400,
    height: 1400,
    channels: 3,
    isPalette: false,
  });
});
