import type { Clip } from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import { connect } from "../state/session.js";

interface Entry {
  url: Promise<string>;
  download: AbortController;
}

/** Clips as blob addresses: an audio element cannot send a token, and a clip in memory starts with no gap. */
export class ClipCache {
  readonly #entries = new Map<string, Entry>();

  urlOf(clip: Clip): Promise<string> {
    const entry = this.#entries.get(clip.id) ?? this.#fetch(clip);
    this.#entries.set(clip.id, entry);
    return entry.url;
  }

  /** Fetches these clips ahead, and frees all others. */
  keep(clips: Clip[]): void {
    for (const [id, { url, download }] of this.#entries) {
      if (clips.some((clip) => clip.id === id)) continue;
      this.#entries.delete(id);
      download.abort();
      url.then(URL.revokeObjectURL, () => {});
    }
    // A failure is told when the clip's time comes.
    for (const clip of clips) this.urlOf(clip).catch(() => {});
  }

  #fetch(clip: Clip): Entry {
    const download = new AbortController();
    return { download, url: fetchPatiently(clip, download.signal).then(URL.createObjectURL) };
  }
}

function fetchPatiently(clip: Clip, signal: AbortSignal): Promise<Blob> {
  const patienceMs = Number.POSITIVE_INFINITY;
  return retrying(() => connect().clipAudio(clip, { signal }), { signal, patienceMs });
}
