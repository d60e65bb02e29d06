import { ProviderError } from "../error.js";
import type { Voices } from "./speech.js";

export interface AccountVoice {
  voiceId: string;
  category?: string | undefined;
  labels?: Record<string, string> | undefined;
}

/** Premade voices expire, and those from the library are closed to free plans. */
const MOST_DEPENDABLE_FIRST = ["generated", "cloned", "premade"];

/** Fills in the voices that were not chosen, with two as unlike as the labels show. Every worker picks the same. */
export function pickVoices(chosen: Partial<Voices>, account: readonly AccountVoice[]): Voices {
  const ranked = account.toSorted((a, b) => rank(a) - rank(b) || a.voiceId.localeCompare(b.voiceId, "en"));
  const researcher = chosen.researcher ?? unlike(chosen.validator, ranked);
  return { researcher, validator: chosen.validator ?? unlike(researcher, ranked) };
}

function rank({ category = "" }: AccountVoice): number {
  const place = MOST_DEPENDABLE_FIRST.indexOf(category);
  return place < 0 ? MOST_DEPENDABLE_FIRST.length : place;
}

function unlike(taken: string | undefined, ranked: readonly AccountVoice[]): string {
  const gender = ranked.find(({ voiceId }) => voiceId === taken)?.labels?.gender;
  const free = ranked.filter(({ voiceId }) => voiceId !== taken);
  const dependable = free.filter((voice) => rank(voice) < MOST_DEPENDABLE_FIRST.length);
  const contrast = dependable.find(({ labels }) => gender && labels?.gender && labels.gender !== gender);
  const voice = (contrast ?? free[0])?.voiceId ?? taken;
  if (voice) return voice;
  const message =
    "The ElevenLabs account has no voices. Add two to it, or set RESEARCHER_VOICE and VALIDATOR_VOICE to voice ids.";
  throw new ProviderError("elevenlabs", "rejected", message);
}
