import fc from "fast-check";
import { expect, test } from "vitest";
import { append, currentTrack, EMPTY_PLAYLIST, moveTo, remove } from "../../../web/player/playlist.js";
import { clip } from "./samples.js";

const track = (id: number) => ({ turnId: "turn", clip: clip(String(id)) });
const ids = fc.uniqueArray(fc.nat(30));

test("clips are heard once each and in order, however arrivals, repeats and endings interleave", () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.nat(10), fc.constant("ended" as const)), { size: "medium" }),
      (steps) => {
        let playlist = EMPTY_PLAYLIST;
        const heard: string[] = [];
        for (const step of [...steps, ...steps.map(() => "ended" as const)]) {
          const current = currentTrack(playlist);
          if (step !== "ended") playlist = append(playlist, track(step));
          else if (current) {
            heard.push(current.clip.id);
            playlist = moveTo(playlist, playlist.position + 1);
          }
        }
        expect(heard).toEqual([...new Set(steps.filter((step) => step !== "ended"))].map(String));
      },
    ),
  );
});

test("removing clips neither repeats one that was heard nor skips one that stays", () => {
  fc.assert(
    fc.property(ids, fc.nat(12), ids, (all, position, voided) => {
      const before = moveTo(all.map(track).reduce(append, EMPTY_PLAYLIST), position);
      const after = remove(before, ({ clip }) => voided.includes(Number(clip.id)));
      const expected = all.slice(position).filter((id) => !voided.includes(id));
      expect(after.tracks.slice(after.position)).toEqual(expected.map(track));
    }),
  );
});

test("skipping stops at either end", () => {
  const playlist = append(EMPTY_PLAYLIST, track(1));
  expect(currentTrack(moveTo(playlist, -1))).toEqual(track(1));
  expect(currentTrack(append(moveTo(playlist, 5), track(2)))).toEqual(track(2));
});
