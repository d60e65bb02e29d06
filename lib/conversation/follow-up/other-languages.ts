import { withAside } from "./ellipses.js";
import { contentOf, wordsIn } from "./words.js";

const PRONOUNS: Readonly<Record<string, RegExp>> = {
  de: /(?<!\p{L})(?:er|sie|(?<!(?:gibt|gab) )es|ihn|ihm|seine[mnrs]?|ihre?[mnrs]?|dessen|da(?:von|mit|für|zu|rüber)|dort|das(?= ?\?| \p{Ll}+ ?\?))(?!\p{L})/iu,
  es: /(?<!\p{L})(?:él|ellas?|ellos|eso|esto|sus?|lo(?! que)|allí)(?!\p{L})/iu,
  fr: /(?<!\p{L})(?:(?<!y a-t-|faut-)ils?|elles?|lui|s(?:on|a|es)|leurs?|cela|ça)(?!\p{L})/iu,
};
const CARRIES_ON = /^¿?(?:und|y|et) /i;
const CHINESE_PRONOUN = /^(.{0,5}?)(?:(?<![其吉])[它他她]们?|[这那]个(?=[是有的怎多]))/u;

/** The commonest pronouns and the barest questions. The subject is added, not inflected. */
export function resolveSimply(question: string, subject: string, language: string): string {
  if (language === "zh") return resolveChinese(question, subject);
  const pronouns = PRONOUNS[language];
  if (!pronouns) return question;
  const words = wordsIn(question, language);
  const content = contentOf(words);
  const pronoun = pronouns.exec(question);
  const earlier = content.filter(({ start }) => start < (pronoun?.index ?? 0));
  const pointsOut = pronoun !== null && earlier.length <= 1 && !earlier.some(({ isName }) => isName);
  // "¿Cuándo nació?" has no pronoun at all, but "¿Qué es la entropía?" names its subject.
  const isBare =
    content.length <= 1 &&
    !content.some(({ isName }) => isName) &&
    !/(?<!\p{L})(?:es|son|est|sont|ist|sind)(?!\p{L})/iu.test(question);
  return pointsOut || isBare || (CARRIES_ON.test(question) && content.length <= 2)
    ? withAside(question, subject)
    : question;
}

function resolveChinese(question: string, subject: string): string {
  if (CHINESE_PRONOUN.test(question)) return question.replace(CHINESE_PRONOUN, (_, lead) => lead + subject);
  return /^(?:为什么|.{1,6}呢)[?？]?$/u.test(question) ? withAside(question, subject) : question;
}
