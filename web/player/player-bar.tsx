import "./player-bar.css";
import type { VNode } from "preact";
import { SPEAKER_NAMES } from "../text/words.js";
import { Button } from "../ui/button.js";
import { Failure } from "../ui/notice.js";
import { player } from "./player.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [1, 1.25, 1.5, 2, 0.75];

export function PlayerBar(): VNode | null {
  const current = player.current.value;
  const track = current ?? player.playlist.value.tracks.at(-1);
  if (!track) return null;
  const isBlocked = player.mode.value === "blocked";
  const { speaker, text } = track.clip;
  return (
    <section class={`player ${current && !isBlocked ? speaker : ""}`} aria-label="Player">
      <PlayButton />
      <div class="player-caption">
        <span class="speaker">{isBlocked ? "Ready to listen" : SPEAKER_NAMES[speaker]}</span>
        <p dir="auto">{isBlocked ? "Your browser waits for you to press play." : text}</p>
      </div>
      {!isBlocked && <Controls />}
      {!isBlocked && <Timeline turnId={track.turnId} />}
      <Failure error={player.problem.value} />
    </section>
  );
}

function PlayButton(): VNode {
  if (player.playing.value)
    return <Button icon="pause" label="Pause" look="primary" onClick={() => player.pause()} />;
  const [icon, label] = player.current.value ? (["play", "Play"] as const) : (["retry", "Replay"] as const);
  return <Button icon={icon} label={label} look="primary" onClick={() => player.play()} />;
}

function Controls(): VNode {
  const { speed, muted } = player.deck;
  const changeSpeed = (): void => {
    speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + 1] ?? 1;
  };
  const toggleMuted = (): void => {
    muted.value = !muted.value;
  };
  return (
    <div class="player-controls">
      <span class="player-skips">
        <Button icon="previous" label="Previous sentence" onClick={() => player.skip(-1)} />
        <Button
          icon="next"
          label="Next sentence"
          unavailable={!player.current.value}
          onClick={() => player.skip(1)}
        />
      </span>
      <Button label={`Speed ${speed.value}×`} onClick={changeSpeed}>
        {`${speed.value}×`}
      </Button>
      <Button
        icon={muted.value ? "muted" : "sound"}
        label={muted.value ? "Unmute" : "Mute"}
        onClick={toggleMuted}
      />
      <Button icon="close" label="Stop listening" onClick={() => player.stop()} />
    </div>
  );
}
