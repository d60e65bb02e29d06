import type { Place } from "../contract/place.js";
import { keywords, termsOf } from "../text/terms.js";
import { fold } from "../text/words.js";

/** What a question wants. An overview or a disagreement cannot be found by the question's own words. */
export interface Intent {
  kind: "fact" | "overview" | "disagreement";
  /** What is left of the question without the words that ask: "traffic" in "Summarize the part on traffic". */
  topic: string;
  /** Whether it points at one document, as "this file" does. */
  single: boolean;
  /** Set if its topic is a part of a document, whatever the documents are called. */
  isSection?: true;
  /** The page or slide that it names. */
  place?: Pick<Place, "page" | "slide">;
}

const OVERVIEW =
  /^tell me about|\b(?:summar(?:y|ies|i[sz]e)|sum (?:\w+ )?up|overview|gist|recap|tl;?dr|takeaways?|(?:main|key) (?:points?|ideas?|findings?|facts|topics?|themes?)|zusammenfass\w*|fasse?n?\b.{0,80}\bzusammen|worum geht|uberblick|resum(?:en|ir|a|o|ez|er|e (?=est|el |la |los |las |ce|le |les |o ))|de que (?:se )?trata\w*|de quoi parle\w*|riassu\w+|samenvat\w*)|总结|總結|概括|摘要|概述|主要内容|要約|まとめ/u;
const ABOUT_A_DOCUMENT =
  /^(?:what(?:'s| is| are| does| do)|tell me|describe|explain)\b.{0,40}\b(?:(?:this|these|the|my) (?:documents?|files?|reports?|papers?|articles?|pdfs?|texts?|notes)|this about)\b/;
const ABOUT_A_FILE = /^what(?:'s| is) (\S{1,100}\.\w{2,4}) about\W*$/;
/** "Who wrote the summary?" asks for a fact. "Can you summarize the part on costs?" does not. */
const ASKS_FOR_A_FACT =
  /^(?!(?:can|could|would) you|what are the (?:main|key) |what(?:'s| is) the gist|worum|\W?de qu)(?:(?:who|what|when|where|why|how|which)\b|.*\?$)/s;
const DISAGREEMENT =
  /\b(?:disagree\w*|contradict\w*|inconsisten\w+|discrepanc\w+|conflict\w*|differ(?:s|ences?)?|compare|widerspr\w+|unterscheiden|contradic\w+|discrepan\w*|desacuerdo|desaccord\w*|contredis\w+)|矛盾|分歧|不一致|食い違/u;
const ONE_DOCUMENT =
  /^(?:document[o]?|dokument|file|report|paper|article|pdf|text[eo]?|upload|attachment|datei|bericht|artikel|archivo|informe|articulo|fichier|rapport)$/;
const DOCUMENTS =
  /^(?:documents|documentos|dokumente|docs|files|reports|papers|articles|pdfs|texts|notes|sources|versions|drafts|dateien|berichte|quellen|archivos|informes|fuentes|fichiers|rapports)$/;
/** Taken out before the text is cut into words, since no space shows where these end. */
const UNSPACED_FILLER =
  /文档|文件|文章|报告|文書|資料|ファイル|请|一下|这[个些份篇]?|两[个份]|之间|之处|内容|有|して|ください|この|これら/g;
const FILLER = new Set(
  `section part chapter give write make provide show list find short brief briefly quick whole entire two three sentences words say says
   cover covers contain contains describe explain uploaded attached added just anything something points one another
   kurz bitte mir gib breve favor haz dame `.split(/\s+/),
);

const PLACE =
  /(?:\b(?:on|in|at|from|of|auf|en la|à la) )?\b(?:(page|p\.|seite|página)|slide|folie|diapositiva) ?(\d{1,4})\b/i;

export function intentOf(question: string, language: string): Intent {
  const [phrase, isPage, number] = PLACE.exec(question) ?? [];
  if (!phrase) return intentOfWords(question, language);
  const rest = question.replace(phrase, "").replace(/\s+(?=[\s?.])/g, "");
  const intent = intentOfWords(rest, language);
  const place = { [isPage ? "page" : "slide"]: Number(number) };
  const asksWhatIsThere = keywords(fold(rest), language).every(
    (word) => FILLER.has(word) || ONE_DOCUMENT.test(word),
  );
  return asksWhatIsThere ? { kind: "overview", topic: "", single: true, place } : { ...intent, place };
}

/** Whether "Summarize the section on" this heading is a question with this topic. */
export function isHeadingOn(topic: string, heading: string, language: string): boolean {
  const termsIn = (text: string): string => termsOf(text, language).join(" ");
  return topic !== "" && termsIn(intentOfWords(`Summarize ${heading}`, language).topic) === termsIn(topic);
}

function intentOfWords(question: string, language: string): Intent {
  const text = fold(question).trim();
  const words = keywords(
    text.replace(OVERVIEW, " ").replace(DISAGREEMENT, " ").replace(UNSPACED_FILLER, " "),
    language,
  );
  const single = words.some((word) => ONE_DOCUMENT.test(word));
  const several = words.some((word) => DOCUMENTS.test(word));
  const rest = words.filter((word) => !ONE_DOCUMENT.test(word) && !DOCUMENTS.test(word) && !FILLER.has(word));
  const topic = rest.join(" ");
  if (DISAGREEMENT.test(text) && (several || !topic)) return { kind: "disagreement", topic, single: false };
  const file = ABOUT_A_FILE.exec(text)?.[1];
  if (file) return { kind: "overview", topic: file, single: true };
  const wantsOverview = topic
    ? OVERVIEW.test(text) && !ASKS_FOR_A_FACT.test(text)
    : OVERVIEW.test(text) || ABOUT_A_DOCUMENT.test(text);
  if (!wantsOverview) return { kind: "fact", topic: question, single };
  const isSection = topic !== "" && /\b(?:section|chapter|part) (?:on|about)\b/.test(text);
  return { kind: "overview", topic, single, ...(isSection && { isSection }) };
}
