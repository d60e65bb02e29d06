import { lineOf } from "../outline.js";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { type Cue, sectionsOfCues } from "../transcript.js";
import { htmlBlocks } from "./html.js";

const TIMING = /^ *((?:\d+:)?\d\d?:\d\d)(?:[.,]\d+)? *--> *\d.*\n?/m;
const VOICE = /<v(?:\.\S+)? ([^>]+)>/;
/** A word's own time, and the placing codes that SRT borrows from ASS. */
const NOT_SPOKEN = /<[\d:.]+>|\{\\[^}]*\}/g;

/** WebVTT or SRT. The strict parsers of these drop a cue whose blank line is missing or misplaced. */
export function readCaptions(text: string): ReadFile {
  const [header = "", ...timesAndBodies] = text.split(TIMING);
  const isVtt = header.includes("WEBVTT");
  if (timesAndBodies.length === 0 && !isVtt) throw refusals.damaged("captions");
  const cues: Cue[] = [];
  let lastLine: string | undefined;
  for (let at = 0; at < timesAndBodies.length; at += 2) {
    const [time = "", body = "", next] = timesAndBodies.slice(at, at + 3);
    const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    // After its words come notes, and the next cue's name or number.
    const markup = isVtt
      ? body.replace(/(?:^|\n)\n.*/s, "")
      : next
        ? body.replace(/(?:^|\n)\d+ *\n$/, "")
        : body;
    let speaker: string | undefined;
    for (const line of markup.split("\n")) {
      speaker = VOICE.exec(line)?.[1] ?? speaker;
      const words = lineOf(htmlBlocks(line.replace(NOT_SPOKEN, "")));
      // Automatic captions scroll: each line is shown again above the next.
      if (!words || `${speaker}${words}` === lastLine) continue;
      cues.push({ seconds, text: words, speaker });
      lastLine = `${speaker}${words}`;
    }
  }
  return { sections: sectionsOfCues(cues), pages: null, warnings: [] };
}
