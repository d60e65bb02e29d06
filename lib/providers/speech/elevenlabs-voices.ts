import { ProviderError } from "../error.js";
import type { Voices } from "./speech.js";

export interface AccountVoice {
  voiceId: string;
  category?: string | undefined;
  isOwner?: boolean | undefined;
  labels?: Record<string, string> | undefined;
}

const NO_VOICES =
  "The ElevenLabs account has no voices but clones, which are never picked unasked. Design two in it, or set RESEARCHER_VOICE and VALIDATOR_VOICE to voice ids.";

/** Fills in the voices that were not chosen, with two as unlike as the labels show. Every worker picks the same. */
export function pickVoices(chosen: Partial<Voices>, account: readonly AccountVoice[]): Voices {
  const researcher = chosen.researcher ?? unlike(chosen.validator, account);
  return { researcher, validator: chosen.validator ?? unlike(researcher, account) };
}

/**
 * Designed voices work on any plan, the library's on paid ones, and premade ones are being retired.
 * The rest may be the likeness of a real person, who has not agreed to say this.
 */
function rank({ category, isOwner }: AccountVoice): number {
  const isFromLibrary = isOwner === false && (category === "professional" || category === "high_quality");
  return [category === "generated", isFromLibrary, category === "premade"].indexOf(true);
}

function unlike(taken: string | undefined, account: readonly AccountVoice[]): string {
  const gender = account.find(({ voiceId }) => voiceId === taken)?.labels?.gender;
  const isAlike = ({ labels }: AccountVoice): number =>
    Number(!gender || (labels?.gender ?? gender) === gender);
  const [best] = account
    .filter((voice) => voice.voiceId !== taken && rank(voice) >= 0)
    .sort((a, b) => rank(a) - rank(b) || isAlike(a) - isAlike(b) || a.voiceId.localeCompare(b.voiceId, "en"));
  const voice = best?.voiceId ?? taken;
  if (!voice) throw new ProviderError("elevenlabs", "rejected", NO_VOICES);
  return voice;
}
