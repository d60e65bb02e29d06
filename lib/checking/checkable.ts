import { wordSet } from "../text/words.js";
import type { Block } from "./blocks.js";

/** A sentence that is made of these words alone says nothing about the world. */
const SMALL_TALK =
  wordSet(`a about all an and answer any anything are ask below brief can certainly could course deeper detail
  details dig else facts feel find findings following follows for found free glad go good great happy have hello help
  helpful helps here here's hi hope i i'd i'll i'm if in is it key know let let's like look main me more need of ok okay
  on overview points question questions quick research say says see short so some source sources summary sure take tell
  thank thanks that that's the these things this to up us want welcome what you you'd you're your asking as`);
const SOURCES = `(?:the |my |these |those |this |your )?(?:available |provided |given |search )?(?:sources?|passages?|documents?|results|search|evidence|information|data|text|context|filing)(?: (?:provided|given|i found))?`;
const OPENING = `^(?:step \\d+[:.] |(?:unfortunately|sorry|however|but|i'm sorry|i'm afraid|also|additionally|therefore|now|next|first|then|finally|please),? (?:but )?|(?:based on|using|from) ${SOURCES}, )*`;
/** Remarks on what the sources lack, on the method, and on whom to ask. */
const REMARK = new RegExp(
  `${OPENING}(?:` +
    [
      "(?:i|we) (?:could ?n[o']t|can ?n?[o']t|did ?n[o']t|do ?n[o']t|was(?: not|n't) able to|was unable to|am unable to) (?:find|confirm|verify|determine|tell|answer|know|see|calculate|have)",
      "(?:i|we) found (?:no|nothing)",
      `${SOURCES} (?:do|does|did) ?n[o']t (?:\\w+ly )?(?:say|mention|state|give|cover|specify|address|answer|include|contain|provide|list|show)`,
      `none of ${SOURCES} (?:says?|mentions?|states?|gives?|covers?|answers?)`,
      `there (?:is|are) no (?=.*\\b(?:mention|information|listed|given).* (?:with)?in ${SOURCES})`,
      "no(?:thing| (?:relevant )?(?:information|sources?|results))(?: relevant)? (?:was|were) found",
      "nothing found",
      "you (?:asked|wanted to know) (?:about|for|what|how|who|when|where|why|whether|if)\\b|you(?:'re| are| were) right\\W*$|(?:good catch|fair point|my mistake)\\W*$",
      "ich (?:konnte|habe) (?:dazu )?(?:nichts|keine)|no (?:pude encontrar|encontré|he encontrado)|je n'ai (?:pas|rien) trouvé|tôi không tìm (?:thấy|được)|我?(?:没有|未能?)找到",
      "(?:to (?:calculate|determine|find|compute|express|assess|answer|get)\\b.{0,250}?, )?(?:we|you(?= simply)|let's|let us|i'll)(?: (?:simply|first|also|then|now|will|would|can|must|need to|have to))* (?:calculate|compute|look|use|apply|compare|divide|subtract|add|sum|take|follow|determine|find|plug)\\b",
      "(?:for (?:more|further)[^,]{0,60}, )?(?:(?:you|i) (?:can|could|should|may|might|would)(?: also| want to| recommend)? |it(?:'s| is) (?:best|advisable|recommended) to |consider )?(?:consult(?:ing)?|refer to|seek)\\b",
      "for (?:more|further)[^,]{0,60}, (?:please |you can )?(?:see|visit|contact|check)\\b",
      "(?:calculate|divide|multiply|subtract|sum) (?:the|these|this|it|them|by|\\w+ \\w+\\.?$)",
      "let me know|feel free to ask|i hope (?:this|that) helps",
    ].join("|") +
    ")",
);
/** "Margin = profit / revenue × 100", and "The margin is calculated by dividing…". */
const FORMULA =
  /^[^=]+=[^=]*\p{L}[^=]* [-+*/×÷−] [^=]+$|^[^=]+=[^=]* [-+*/×÷−] [^=]*\p{L}[^=]*$|\\frac|\b(?:is|are|be) (?:calculated|computed|defined) (?:as\b.*[/÷]|(?:as|by) .*\b(?:divid|subtract|add|multipl|minus))/u;
/** Any figure but a year, a quarter, and what formulas bring along. */
const FIGURE =
  /\p{Sc} ?\d|\d ?%|(?<![\w.,])(?!(?:(?:19|20)\d\d|1,?000?|100|365|[1-9]|\d\d?, \d{4})\b(?![.,]\d))\d/u;
/** Where a remark goes on to say something more. */
const GOES_ON =
  /[;—]|:(?!$)| [-–] (?=[^=]*$)|\b(?:but|although|though|however|because|since|yet|which|who (?:is|was|has)|as (?:it|they|the)|given that|the fact|and (?:it|they|the|its))\b|[,，] ?(?:so )?(?:it|they|he|she|the \w+ (?:is|was|has|\w+ed))\b|，/;
/** "…, so I can't confirm it" adds nothing to a remark. */
const SO_I_CANNOT =
  /,? (?:so|and|therefore) (?:i|we) (?:can ?n?[o']t|could ?n[o']t|am unable to) [\w ]{1,40}\.?$/;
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
  if (REMARK.test(text))
    return FIGURE.test(text) || GOES_ON.test(text.replace(REMARK, "").replace(SO_I_CANNOT, ""));
  if (FORMULA.test(text))
    return FIGURE.test(text) || GOES_ON.test(text.replace(/^[^=]*:/, "").replace(/ [-–] /g, " "));
  const isLeadIn = /[:：]$/.test(text);
  if (PRESENTING.test(text) && !/\d/.test(text) && !GOES_ON.test(text.slice(0, -1)))
    return !isLeadIn && !/\b(?:found|summary|overview)\b/.test(text);
  if (kind !== "heading" && !isLeadIn) return true;
  return titleAsserts(text, words.length);
}

/** "History" and "The main reasons are:" only announce; "It opened in 1932" asserts, wherever it stands. */
function titleAsserts(text: string, wordCount: number): boolean {
  if (/[.。]$/.test(text) || (FIGURE.test(text.replace(/^\d+[.)] /, "")) && wordCount > 3)) return true;
  if (/\b(?:as follows|the following\b.*|here (?:is|are)\b.*):$/.test(text) && !GOES_ON.test(text))
    return false;
  if (
    ASKING.test(text) ||
    (/\b(?:are|is|were|include|includes|follows|following):$/.test(text) && !GOES_ON.test(text.slice(0, -1)))
  )
    return false;
  return (FINITE_VERB.test(text) && !/\b(?:year|months|quarter) ended\b/.test(text)) || wordCount > 9;
}
