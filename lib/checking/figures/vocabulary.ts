import { UNITS, type Unit } from "./units.js";

/** How one language writes figures, in lower case. English words are understood in every language. */
export interface Vocabulary {
  decimalComma: boolean;
  /** Words that add, such as "forty". */
  numbers: ReadonlyMap<string, number>;
  /** Words that multiply, such as "million". */
  scales: ReadonlyMap<string, number>;
  units: ReadonlyMap<string, Unit>;
  months: ReadonlyMap<string, number>;
}

/** Each word is worth one more than the last, unless it says otherwise. */
const NUMBER_WORDS: Record<string, string> = {
  en: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty=30 forty=40 fifty=50 sixty=60 seventy=70 eighty=80 ninety=90`,
  de: `eins=1 zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig=20 dreißig=30 vierzig=40
    fünfzig=50`,
  es: `un=1 uno=1 dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis
    diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis
    veintisiete veintiocho veintinueve treinta cuarenta=40 cincuenta=50 sesenta=60 setenta=70 ochenta=80
    noventa=90 cien=100 ciento=100 doscientos=200 trescientos=300 cuatrocientos=400 quinientos=500
    seiscientos=600 setecientos=700 ochocientos=800 novecientos=900`,
  fr: `un=1 deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize vingt=20
    trente=30 quarante=40 cinquante=50 soixante=60 quatre-vingt=80 quatre-vingts=80`,
  zh: "零 一 二 三 四 五 六 七 八 九 两=2",
};
const SCALE_WORDS: Record<string, string> = {
  en: "dozen=12 hundred=100 thousand=1e3 lakh=1e5 million=1e6 mn=1e6 crore=1e7 billion=1e9 bn=1e9 trillion=1e12",
  fr: "cent=100 cents=100",
  vi: "ngàn=1e3 tỉ=1e9",
  zh: "十=10 百=100 千=1e3 萬=1e4 億=1e8",
};
export const ORDINALS: ReadonlyMap<string, number> = new Map(
  counted(`first=1 second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth=30`),
);

/** Amounts that bring out a language's singular and plural forms. */
const AMOUNTS = [1, 1.5, 2, 5];
const LONGEST_PHRASE = 24;

const vocabularies = new Map<string, Vocabulary>();

export function vocabularyOf(language: string): Vocabulary {
  const vocabulary = vocabularies.get(language) ?? {
    decimalComma: new Intl.NumberFormat(language).format(1.5).includes(","),
    numbers: new Map(counted(NUMBER_WORDS[language])),
    scales: new Map([...counted(SCALE_WORDS.en), ...counted(SCALE_WORDS[language]), ...scaleNames(language)]),
    units: new Map(
      UNITS.flatMap(({ names, unit }) => unitNames(names, language).map((name) => [name, unit])),
    ),
    months: new Map([...monthNames("en"), ["sept", 9], ...monthNames(language)]),
  };
  vocabularies.set(language, vocabulary);
  return vocabulary;
}

/** The longest of `phrases` that stands at `start` and ends with a word. */
export function phraseAt<Value>(
  phrases: ReadonlyMap<string, Value>,
  text: string,
  start: number,
): { value: Value; end: number } | undefined {
  for (let end = Math.min(text.length, start + LONGEST_PHRASE); end > start; end--) {
    const value = phrases.get(text.slice(start, end));
    const cutsWord = /^[\p{sc=Latin}\p{sc=Cyrillic}\d]{2}$/u;
    if (value !== undefined && !cutsWord.test(text.slice(end - 1, end + 1))) return { value, end };
  }
  return undefined;
}

function counted(words = ""): [string, number][] {
  let value = -1;
  return (words.match(/\S+/g) ?? []).map((entry) => {
    const [word = "", stated] = entry.split("=");
    value = stated ? Number(stated) : value + 1;
    return [word, value];
  });
}

function scaleNames(language: string): [string, number][] {
  return (["short", "long"] as const).flatMap((compactDisplay) => {
    const format = new Intl.NumberFormat(language, {
      notation: "compact",
      compactDisplay,
      numberingSystem: "latn",
    });
    return [1e3, 1e4, 1e6, 1e8, 1e9, 1e12].flatMap((scale) =>
      AMOUNTS.flatMap((amount): [string, number][] => {
        const parts = format.formatToParts(amount * scale);
        const name = partOf(parts, "compact").replace(/\.$/, "");
        const isWhole = partOf(parts, "integer") === String(Math.floor(amount));
        return isWhole && !/^[a-z]{0,2}$/.test(name) ? [[name, scale]] : [];
      }),
    );
  });
}

function unitNames(names: readonly string[], language: string): string[] {
  const english = names.flatMap((name) => (name.length > 1 ? [name, `${name}s`] : name));
  const unit = names[0] ?? "";
  if (language === "en" || !Intl.supportedValuesOf("unit").includes(unit)) return english;
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return [...english, ...AMOUNTS.map((amount) => partOf(format.formatToParts(amount), "unit"))];
}

function monthNames(language: string): [string, number][] {
  return (["short", "long"] as const).flatMap((month) => {
    const options = { month, calendar: "gregory", timeZone: "UTC" };
    const alone = new Intl.DateTimeFormat(language, options);
    const inDate = new Intl.DateTimeFormat(language, { ...options, day: "numeric" });
    return Array.from({ length: 12 }, (_, index) => Date.UTC(2000, index)).flatMap((date, index) =>
      [alone.format(date).toLowerCase(), partOf(inDate.formatToParts(date), "month")]
        .filter((name) => /\p{L}/u.test(name))
        .map((name): [string, number] => [name.replace(/\.$/, ""), index + 1]),
    );
  });
}

function partOf(parts: readonly { type: string; value: string }[], type: string): string {
  return parts.find((part) => part.type === type)?.value.toLowerCase() ?? "";
}
