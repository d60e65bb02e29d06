import type { Span } from "./calls.js";
import { firstAudioMs, playback, type Timing } from "./timing.js";

export interface Trace {
  title: string;
  timing: Timing;
  spans: Span[];
}

const [WIDTH, LEFT, ROW, SECONDS] = [920, 20, 20, 17];
const COLOURS = { search: "#f2d9a6", model: "#bcd9d1", speech: "#d9c6e8", heard: "#173f3a" };
const LABELS = {
  baseline_answer: "answer",
  baseline_researcher: "spoken",
  baseline_validation: "validation",
  baseline_validator: "spoken",
  baseline_streamed_answer: "answer, spoken sentences first",
  baseline_streamed_validation: "validation, spoken sentences first",
  research: "answer, spoken sentences first",
};

const x = (ms: number) =>
  Math.round(LEFT + (Math.min(ms, SECONDS * 1000) / 1000 / SECONDS) * (WIDTH - 2 * LEFT));
const text = (left: number, top: number, words: string, extra = "") =>
  `<text x="${left}" y="${top}" ${extra}>${words}</text>`;
const bar = (fromMs: number, toMs: number, top: number, fill: string) =>
  `<rect x="${x(fromMs)}" y="${top}" width="${x(toMs) - x(fromMs)}" height="${ROW - 3}" rx="3" fill="${fill}"/>`;

/** One turn of each side as an SVG, on one time scale. */
export function timeline(traces: Trace[]): string {
  let top = 30;
  const parts = traces.flatMap((trace) => {
    const drawn = draw(trace, top);
    top = drawn.bottom + 44;
    return drawn.parts;
  });
  const ticks = Array.from({ length: SECONDS }, (_, second) =>
    text(x(second * 1000), top - 14, `${second} s`, 'fill="#666"'),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${top}" font-family="sans-serif" font-size="11">
<title>One follow-up question, on each side</title>
<rect width="100%" height="100%" fill="#fff"/>
${[...parts, ...ticks].join("\n")}
</svg>\n`;
}

function draw({ title, timing, spans }: Trace, top: number) {
  const rowEnds: number[] = [];
  const calls = spans.flatMap(({ vendor, name, fromMs, toMs }) => {
    const free = rowEnds.findIndex((end) => end <= fromMs);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = toMs;
    const y = top + 12 + row * ROW;
    return [
      bar(fromMs, toMs, y, COLOURS[vendor]),
      text(x(fromMs) + 2, y + 12, LABELS[name] ?? name, 'font-size="10"'),
    ];
  });
  const heardAt = top + 16 + rowEnds.length * ROW;
  const heard = playback(timing).map(({ fromMs, toMs }) => bar(fromMs, toMs, heardAt, COLOURS.heard));
  const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
  const caption = `${title}: first audio at ${seconds(firstAudioMs(timing))}, verdict at ${seconds(timing.verdictMs)}`;
  const parts = [
    text(LEFT, top, caption, 'font-size="14" font-weight="bold"'),
    ...calls,
    ...heard,
    text(x(firstAudioMs(timing)) + 6, heardAt + 12, "the listener hears the answer", 'fill="#fff"'),
  ];
  return { parts, bottom: heardAt + ROW };
}
