import { effect } from "@preact/signals";
import { SPEAKER_NAMES } from "../text/words.js";
import { player } from "./player.js";

/** Media keys, headset buttons and the lock screen. */
export function obeyMediaKeys(): void {
  if (!("mediaSession" in navigator)) return;
  const { mediaSession } = navigator;
  mediaSession.setActionHandler("play", () => player.play());
  mediaSession.setActionHandler("pause", () => player.pause());
  mediaSession.setActionHandler("stop", () => player.stop());
  mediaSession.setActionHandler("previoustrack", () => player.skip(-1));
  mediaSession.setActionHandler("nexttrack", () => player.skip(1));
  effect(() => {
    const track = player.current.value;
    mediaSession.playbackState = player.playing.value ? "playing" : "paused";
    mediaSession.metadata = track
      ? new MediaMetadata({
          title: track.clip.text,
          artist: SPEAKER_NAMES[track.clip.speaker],
          album: document.title,
        })
      : null;
  });
}

/** The tab that starts to speak pauses the others. */
export function takeTurnsWithOtherTabs(): void {
  const tabs = new BroadcastChannel("soundcheck.player");
  tabs.onmessage = () => {
    if (player.playing.value) player.pause();
  };
  effect(() => {
    if (player.playing.value) tabs.postMessage("playing");
  });
}
