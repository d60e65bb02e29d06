import { LOOSE_CITATION } from "./citations.js";

/** `text` is the input from `start` to `end`, without the space around it. */
export interface Sentence {
  text: string;
  start: number;
  end: number;
}

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

/** Intl.Segmenter slows down on long strings, so it is given a window at a time. */
const WINDOW = 2_000;

const NEVER_LAST = new Set(
  `Mr Mrs Ms Mx Dr Prof Rev Fr St Ste Mt Ft Gen Col Lt Sgt Capt Cmdr Adm Gov Sen Rep Pres Hon Messrs Sr Sra
   Srta Dra Dña Mme Mlle Hr Ing Dipl vs v cf viz approx ca bzw vgl ggf inkl sog evtl geb`.split(/\s+/),
);
const BEFORE_NUMBER = new Set(
  `no nos nr núm fig figs eq vol ch sec art abs p pp pág c b d r est al jan feb mar apr jun jul aug sep sept
   oct okt nov dec dez rs`.split(/\s+/),
);
const SENTENCE_OPENER =
  /^(?:The|This|That|These|Those|There|It|Its|He|She|They|We|His|Her|Their|In|On|At|An?|But|However|Der|Die|Das|El|La|Los|Le|Les)\s/;
const AFTER_GERMAN_ORDINAL =
  /^(?:Jahrhundert|Jahrtausend|Januar\b|Februar\b|März|April|Mai\b|Juni|Juli\b|August|September|Oktober|November|Dezember|Platz|Lebensjahr)/;
const GERMAN_ORDINAL = /(?:^|\s)(?:[AaIi]m|[Vv]om|[Zz]um|[Zz]ur|[Dd]e[mnrs]|[Dd]ie|[Dd]as)\s\d{1,3}\.$/;
const INITIALS = /^(?:\p{Lu}|\p{L}{1,2}(?:\.\p{L}{1,2})*\.\p{L})$/u;
const CITATION_MARKS = new RegExp(String.raw`^[ \t]?(?:${LOOSE_CITATION.source}[ \t]?){1,20}`);
const BLOCK_START = /^\s{0,12}(?:[-*+•>]\s|#{1,6}\s|\d{1,3}[.)]\s|\||```)/;
const WHOLE_LINE = /^\s{0,3}(?:#{1,6}\s|```)|\||\t/;
const WRAPPED_WIDTH = 55;

/** Every character but white space ends up in exactly one sentence. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  for (const end of sentenceEnds(unwrapLines(text))) {
    const raw = text.slice(start, end);
    const trimmed = raw.trim();
    const from = end - raw.trimStart().length;
    if (trimmed) sentences.push({ text: trimmed, start: from, end: from + trimmed.length });
    start = end;
  }
  return sentences;
}

/** Turns the line breaks inside a paragraph into spaces, and keeps every offset. */
function unwrapLines(text: string): string {
  const lines = text.replaceAll("\r\n", " \n").split("\n");
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (next === undefined) return line;
      return line + (runsOn(line, next) ? " " : "\n");
    })
    .join("");
}

function runsOn(line: string, next: string): boolean {
  if (!line.trim() || !next.trim() || WHOLE_LINE.test(line) || BLOCK_START.test(next)) return false;
  if (/^\p{Ll}/u.test(next.trimStart()) || /[,，、]$/.test(line.trimEnd())) return true;
  const width = line.length + (line.match(/[\u3000-\u9fff]/g)?.length ?? 0);
  // A short line that is followed by a capital is a heading or an entry of a list.
  return width >= WRAPPED_WIDTH && !BLOCK_START.test(line) && !/^[^:.]{1,30}: /.test(next);
}

function* sentenceEnds(text: string): Generator<number> {
  let start = 0;
  for (const proposed of proposedEnds(text)) {
    if (proposed <= start) continue;
    const before = text.slice(Math.max(start, proposed - 40), proposed);
    if (isFalseEnd(before, text.slice(proposed, proposed + 40))) continue;
    start = afterCitationMarks(text, proposed);
    yield start;
  }
  yield text.length;
}

function* proposedEnds(text: string): Generator<number> {
  for (let from = 0; from < text.length; ) {
    // The segmenter lets no sentence begin with a minus, as "-18 °C is cold" does.
    const window = text.slice(from, from + WINDOW).replace(/(?<=\p{Ll}{3}[.!?] )[-−–](?=\p{Sc}?\d)/gu, "A");
    const starts = Array.from(segmenter.segment(window), ({ index }) => from + index);
    yield* starts.slice(1);
    const last = starts.at(-1) ?? from;
    if (from + WINDOW >= text.length) return;
    from = last > from ? last : from + WINDOW - 100;
  }
}

function isFalseEnd(before: string, after: string): boolean {
  if (before.includes("\n") && /\n\s*$/.test(before)) return false;
  const ending = before.trimEnd();
  // "Yahoo! was sold", or a question mark inside an address.
  if (/[!?]["'”’)]?$/.test(ending)) return /^[a-z]/.test(after) || (ending === before && /^\w/.test(after));
  if (!ending.endsWith(".")) return false;
  if (/^\s*\d{1,3}\.$/.test(ending) || GERMAN_ORDINAL.test(ending)) return !SENTENCE_OPENER.test(after);
  if (/(?:^|\D)\d{1,2}\.$/.test(ending)) return AFTER_GERMAN_ORDINAL.test(after);
  const word = /[\p{L}\p{N}.°]*$/u.exec(ending.slice(0, -1))?.[0] ?? "";
  if (NEVER_LAST.has(word) || word === "e.g" || word === "i.e") return true;
  if (/^\p{Ll}$/u.test(word) && /^\p{L}\./u.test(after)) return true;
  if (INITIALS.test(word)) return !SENTENCE_OPENER.test(after) && !CITATION_MARKS.test(after);
  return BEFORE_NUMBER.has(word.toLowerCase()) && /^\(?\d/.test(after);
}

/** In "It opened. [1] It is long." the mark belongs to the first sentence. */
function afterCitationMarks(text: string, end: number): number {
  const from = text[end - 1] === "[" ? end - 1 : end;
  if (text[from - 1] === "\n") return end;
  const marks = CITATION_MARKS.exec(text.slice(from, from + 200));
  return marks ? from + marks[0].length : from;
}
