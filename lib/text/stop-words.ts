import { stopwords as da } from "@orama/stopwords/danish";
import { stopwords as nl } from "@orama/stopwords/dutch";
import { stopwords as en } from "@orama/stopwords/english";
import { stopwords as fi } from "@orama/stopwords/finnish";
import { stopwords as fr } from "@orama/stopwords/french";
import { stopwords as de } from "@orama/stopwords/german";
import { stopwords as it } from "@orama/stopwords/italian";
import { stopwords as no } from "@orama/stopwords/norwegian";
import { stopwords as pt } from "@orama/stopwords/portuguese";
import { stopwords as ru } from "@orama/stopwords/russian";
import { stopwords as sv } from "@orama/stopwords/swedish";
import { fold } from "./words.js";

const PUBLISHED: Readonly<Record<string, readonly string[]>> = { da, de, en, fi, fr, it, nl, no, pt, ru, sv };

/** Question words that the published lists lack, and languages whose list is missing or holds nouns. */
const ADDED: Readonly<Record<string, string>> = {
  en: "a whose many much also else please tell vs versus within upon among via",
  de: "wer wen wem wessen wann warum wieso weshalb woher wohin wofür womit wodurch worauf woraus worin wovon wozu viele vielen wurde wurden worden dass beim gibt",
  es: `a al algo ante antes aquel como con contra cual cuales cuando cuanta cuantas cuanto cuantos de del desde
    donde durante e el ella ellas ellos en entre era eran es esa esas ese eso esos esta estaba estaban estan
    estas este esto estos fue fueron ha habia han hasta hay la las le les lo los mas me mi muy ni no nos o otra
    otras otro otros para pero por porque que quien quienes se ser si sido sin sobre son su sus tambien te
    tiene tienen tu un una unas uno unos y ya yo`,
  ar: "في من على إلى عن مع ما ماذا متى أين كيف كم لماذا هل هو هي هذا هذه التي الذي كان كانت أن أو",
  cs: "a co do jak jaká jaký je jsou byl byla k kde kdo kdy kolik na o proč s se to v z že",
  hu: "a az egy és hány hogy hogyan hol is ki mi miért mikor milyen nem van volt",
  id: "adalah apa bagaimana berapa dan dari dengan di ini itu kapan ke mana mengapa pada siapa untuk yang",
  pl: "a co czy czym dlaczego do gdzie i ile jak jaka jaki jest są był była kiedy kto na nie o się to w z że",
  ro: "a care ce cine cu cum când cât de din este fost în la o pe sunt un unde şi",
  tr: "bir bu da de hangi için ile kaç kim kimdir mi mu nasıl ne neden nedir nerede ve",
  uk: "в де до з за і коли на не скільки та таке у хто це чому що як яка який",
  fr: "a quand comment combien pourquoi quoi où dont elles",
  it: "cosa cos quando quali",
  nl: "wanneer waar waarom welk welke hoeveel",
  pt: "onde quais quanto quanta quantos quantas porque é",
  ru: "почему сколько какие какое каких это такое",
};

const LANGUAGES_BY_WORD = new Map<string, string[]>();
for (const language of Object.keys({ ...PUBLISHED, ...ADDED })) {
  const words = [...(PUBLISHED[language] ?? []), ...(ADDED[language]?.split(/\s+/) ?? [])];
  for (const word of new Set(words.map((listed) => fold(listed.trim())))) {
    LANGUAGES_BY_WORD.set(word, [...languagesOfStopWord(word), language]);
  }
}

/** Question words and particles of Chinese and Japanese, which no space sets apart. */
export const UNSPACED_STOP_WORDS =
  /为什么|為什麼|什么时候|什么|什麼|多少|哪里|哪裡|哪些|哪个|哪一|怎么|怎麼|怎样|如何|何时|何处|是否|[哪谁誰吗嗎呢的了是]|ですか|ますか|でしたか|ましたか|とは|いつ|どこ|だれ|なぜ/g;

/** `word` is folded. */
export function isStopWord(word: string, language: string): boolean {
  return languagesOfStopWord(word).includes(language);
}

export function languagesOfStopWord(word: string): readonly string[] {
  return LANGUAGES_BY_WORD.get(word) ?? [];
}
