import type { Clip } from "../../client/index.js";

export interface Track {
  turnId: string;
  clip: Clip;
}

/** Tracks in playing order. `position` is one past the last once all have been heard. */
export interface Playlist {
  tracks: Track[];
  position: number;
}

export const EMPTY_PLAYLIST: Playlist = { tracks: [], position: 0 };

export function currentTrack({ tracks, position }: Playlist): Track | undefined {
  return tracks[position];
}

export function append(playlist: Playlist, track: Track): Playlist {
  if (playlist.tracks.some(({ clip }) => clip.id === track.clip.id)) return playlist;
  return { ...playlist, tracks: [...playlist.tracks, track] };
}

export function moveTo({ tracks }: Playlist, position: number): Playlist {
  return { tracks, position: Math.max(0, Math.min(position, tracks.length)) };
}

/** The current track stays current. If it is among those removed, the next one takes its place. */
export function remove({ tracks, position }: Playlist, unwanted: (track: Track) => boolean): Playlist {
  return {
    tracks: tracks.filter((track) => !unwanted(track)),
    position: position - tracks.slice(0, position).filter(unwanted).length,
  };
}
