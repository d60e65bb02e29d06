import XmlBuilder from "fast-xml-builder";
import { cleanProse } from "../../lib/answers/clean.js";
import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { ConversationName } from "../../lib/contract/names.js";
import type { Source } from "../../lib/contract/research.js";
import type { Chapter, Clip, Turn } from "../../lib/contract/turn.js";
import { describeChanges } from "../../lib/conversation/changes.js";
import { describePlace } from "../../lib/text/place.js";

export interface Show extends ConversationName {
  /** The server's own address. */
  origin: string;
  /** The address that `feed.xml` and the episodes lie under. */
  base: string;
  episodes: (Turn & { bytes: number })[];
}

const xml = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** RSS 2.0 as Apple Podcasts asks for it, with Podcasting 2.0 transcripts and chapters. */
export function podcastFeed(show: Show): string {
  const { user, topic, origin, base, episodes } = show;
  const feed: string = xml.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    rss: {
      "@version": "2.0",
      "@xmlns:atom": "http://www.w3.org/2005/Atom",
      "@xmlns:itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
      "@xmlns:podcast": "https://podcastindex.org/namespace/1.0",
      "@xmlns:psc": "http://podlove.org/simple-chapters",
      channel: {
        title: `Soundcheck: ${topic}`,
        link: `${origin}/c/${encodeURIComponent(user)}/${encodeURIComponent(topic)}`,
        description: asHtml(`Research on ${topic}, checked claim by claim.`),
        language: episodes[0]?.language ?? "en",
        "atom:link": { "@href": `${base}/feed.xml`, "@rel": "self", "@type": "application/rss+xml" },
        "itunes:author": "Soundcheck",
        "itunes:category": { "@text": "Education" },
        "itunes:explicit": "false",
        "itunes:block": "Yes",
        "itunes:image": { "@href": `${origin}/assets/podcast-cover.png` },
        item: episodes.map((episode) => itemOf(base, episode)),
      },
    },
  });
  // XML cannot hold these, even escaped.
  return feed.replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, "");
}

function itemOf(base: string, turn: Turn & { bytes: number }): object {
  return {
    title: turn.question,
    guid: { "@isPermaLink": "false", "#text": turn.id },
    pubDate: new Date(turn.endedAt ?? turn.createdAt).toUTCString(),
    description: showNotes(turn),
    enclosure: { "@url": `${base}/episodes/${turn.id}.mp3`, "@length": turn.bytes, "@type": "audio/mpeg" },
    "itunes:duration": Math.round(turn.audio.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000),
    "itunes:episode": turn.number,
    "podcast:transcript": { "@url": `${base}/episodes/${turn.id}.vtt`, "@type": "text/vtt" },
    // Apps read chapters in one form or the other.
    ...(turn.chapters.length > 0 && {
      "podcast:chapters": {
        "@url": `${base}/episodes/${turn.id}.json`,
        "@type": "application/json+chapters",
      },
      "psc:chapters": {
        "@version": "1.2",
        "psc:chapter": turn.chapters.map(({ title, startMs }) => ({
          "@start": timestamp(startMs),
          "@title": title,
        })),
      },
    }),
  };
}

export function chapterFile(chapters: readonly Chapter[]): string {
  const listed = chapters.map(({ title, startMs }) => ({ startTime: startMs / 1000, title }));
  return JSON.stringify({ version: "1.2.0", chapters: listed });
}

function timestamp(ms: number): string {
  return new Date(ms).toISOString().slice(11, 23);
}

/** Podcast apps show a description as HTML, so its words are escaped for that before they are for XML. */
function showNotes({ research, validation, changes, language }: Turn): string {
  const paragraphs = [
    ...(changes ? describeChanges(changes, phrasebook(language ?? "en")) : []),
    ...(research?.answer.split(/\n\s*\n/).map(cleanProse) ?? []),
    ...(validation && !validation.nothingToCheck
      ? [`Score: ${validation.score} of 100, ${validation.validated ? "validated" : "not validated"}.`]
      : []),
  ];
  const sources = research?.sources.map((source) => `<li>${sourceLink(source)}</li>`).join("");
  return paragraphs.map((text) => `<p>${asHtml(text)}</p>`).join("") + (sources ? `<ol>${sources}</ol>` : "");
}

function sourceLink({ title, url, ...place }: Source): string {
  return url
    ? `<a href="${asHtml(url)}">${asHtml(title)}</a>`
    : asHtml([title, ...describePlace(place)].join(", "));
}

/** WebVTT, a cue a clip. */
export function transcript(clips: readonly Clip[]): string {
  let elapsed = 0;
  const cues = clips.map(({ speaker, text, durationMs }) => {
    const start = timestamp(elapsed);
    elapsed += durationMs;
    const voice = speaker === "researcher" ? "Researcher" : "Validator";
    return `${start} --> ${timestamp(elapsed)}\n<v ${voice}>${asHtml(text.replace(/\s+/g, " "))}\n`;
  });
  return ["WEBVTT\n", ...cues].join("\n");
}

function asHtml(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}
