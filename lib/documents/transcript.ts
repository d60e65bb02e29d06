import type { Section } from "../contract/document.js";
import { tidy } from "../text/characters.js";
import { endsSentence, joinsWithoutSpace } from "./wrapping.js";

/** Some words of a recording, and when they begin. */
export interface Cue {
  seconds: number;
  text: string;
  speaker?: string;
}

/** A section closes at the first sentence's end after `usual` seconds, and at `most` if there is none. */
const SECONDS = { usual: 20, most: 75 };

/** Joins cues into stretches short enough for their time to lead a listener to the words. */
export function sectionsOfCues(cues: readonly Cue[]): Section[] {
  const sections: { text: string; seconds: number }[] = [];
  let speaking: string | undefined;
  for (const { seconds, text, speaker } of cues.filter(({ text }) => text.trim())) {
    const open = sections.at(-1);
    const age = open ? Math.abs(seconds - open.seconds) : 0;
    const named = speaker ? `${speaker}: ${text}` : text;
    const isNewSpeaker = speaker !== speaking;
    if (!open || age > SECONDS.most || (age >= SECONDS.usual && (isNewSpeaker || endsSentence(open.text)))) {
      sections.push({ text: named, seconds: Math.floor(seconds) });
    } else if (isNewSpeaker) open.text += `\n${named}`;
    else open.text += joinsWithoutSpace(open.text.slice(-1), text.charAt(0)) ? text : ` ${text}`;
    speaking = speaker;
  }
  return sections.map(({ text, seconds }) => ({ text: tidy(text), seconds }));
}
