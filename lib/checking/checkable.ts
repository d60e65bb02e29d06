import { wordSet } from "../text/words.js";
import type { Block } from "./blocks.js";

/** A sentence that is made of these words alone says nothing about the world. */
const SMALL_TALK =
  wordSet(`a about all an and answer any anything are ask below brief can certainly could course deeper detail
  details dig else facts feel find findings following follows for found free glad go good great happy have hello help
  helpful helps here here's hi hope i i'd i'll i'm if in is it key know let let's like look main me more need of ok okay
  on overview points question questions quick research say says see short so some source sources summary sure take tell
  thank thanks that that's the these things this to up us want welcome what you you'd you're your asking as`);
const SOURCES = `(?:the |my |these |those |your )?(?:available |provided |given |search )?(?:sources?|passages?|documents?|results|search|evidence)`;
const ABOUT_THE_SEARCH = new RegExp(
  `^(?:(?:unfortunately|sorry|however|but|i'm sorry|i'm afraid),? (?:but )?)?(?:` +
    [
      "(?:i|we) (?:could ?n[o']t|can ?n?[o']t|did ?n[o']t|do ?n[o']t|was(?: not|n't) able to|was unable to|am unable to) (?:find|confirm|verify|determine|tell|answer|know|see)",
      "(?:i|we) found (?:no|nothing)",
      `${SOURCES} (?:i found )?(?:do|does|did) ?n[o']t (?:say|mention|state|give|cover|specify|address|answer|include|contain|provide|list)`,
      `none of ${SOURCES} (?:says?|mentions?|states?|gives?|covers?|answers?)`,
      "no(?:thing| (?:relevant )?(?:information|sources?|results))(?: relevant)? (?:was|were) found",
      "nothing found",
      "ich (?:konnte|habe) (?:dazu )?(?:nichts|keine)|no (?:pude encontrar|encontré|he encontrado)|je n'ai (?:pas|rien) trouvé|tôi không tìm (?:thấy|được)|我?(?:没有|未能?)找到",
    ].join("|") +
    ")",
);
/** Where a remark goes on to say something more. */
const GOES_ON =
  /[;:—]|[,，] ?(?!or\b)\S| [-–] |\b(?:but|although|though|however|because|since|yet|which|and (?:it|they|the|its))\b/;
const FINITE_VERB =
  /\b(?:is|are|was|were|has|have|had|does|did|will|can|cannot|costs|causes|[a-z]{2,}ed (?:in|by|on|the|a|to))\b/i;
const ASKING = /^(?:who|what|when|where|why|how|which)\b/i;
const PRESENTING =
  /^(?:here(?:'s| is| are)|below|the following|these are|there are (?:several|a few|some))\b/;

/** Whether a sentence asserts something. In doubt it does: a needless check costs less than a missed one. */
export function isCheckable(sentence: string, kind: Block["kind"]): boolean {
  const text = sentence.toLowerCase().replaceAll("’", "'");
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}']*/gu) ?? [];
  if (words.every((word) => SMALL_TALK.has(word))) return false;
  if (kind === "row") return true;
  if (/[?？؟]$/.test(text)) return /^did you know\b|, (?:right|isn't it)\?$/.test(text);
  if (ABOUT_THE_SEARCH.test(text)) return GOES_ON.test(text.replace(ABOUT_THE_SEARCH, ""));
  if (/^(?:let me know|feel free to ask|i hope (?:this|that) helps)\b/.test(text))
    return /\d/.test(text) || GOES_ON.test(text);
  const isLeadIn = /[:：]$/.test(text);
  if (PRESENTING.test(text) && !/\d/.test(text) && !GOES_ON.test(text.slice(0, -1)))
    return !isLeadIn && !/\b(?:found|summary|overview)\b/.test(text);
  if (kind !== "heading" && !isLeadIn) return true;
  return titleAsserts(text, words.length);
}

/** "History" and "The main reasons are:" only announce; "It opened in 1932" asserts, wherever it stands. */
function titleAsserts(text: string, wordCount: number): boolean {
  if (/[.。]$/.test(text) || (/\d/.test(text.replace(/^\d+[.)] /, "")) && wordCount > 3)) return true;
  if (
    ASKING.test(text) ||
    (/\b(?:are|is|were|include|includes|follows|following):$/.test(text) && !GOES_ON.test(text.slice(0, -1)))
  )
    return false;
  return FINITE_VERB.test(text) || wordCount > 7;
}
