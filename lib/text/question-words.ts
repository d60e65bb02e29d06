import { termsOf } from "./terms.js";
import { fold } from "./words.js";

/** Everyday words in which questions are asked, with those in which texts give the same fact. */
const GROUPS = `start begin commence launch|end finish complete conclude cease|open launch inaugurate
  |found establish create form|build construct construction erect|make produce manufacture create
  |write author writer|invent inventor develop create|discover find discovery|design architect
  |lead leader head run chief ceo|own owner belong|buy purchase acquire|win winner victory defeat
  |die death dead kill|born birth|marry marriage wife husband spouse|live reside home|move relocate
  |locate location situate lie based headquarters|call name known term|mean define definition refer
  |cause reason due because result|need require must necessary|allow permit let|ban prohibit forbid
  |stop halt close shut cease|check inspect examine test|repair fix maintain|replace succeed successor
  |cost price fee toll charge pay expensive|revenue sales turnover income earn|employee staff worker employ
  |people population inhabitant resident|car vehicle|lorry truck|bike bicycle cyclist|film movie
  |company firm business corporation|country nation|city town|tall high height stand|long length last take
  |wide width|deep depth|heavy weigh weight|old age|fast speed|far distance|big large size area
  |often every frequency annually|day daily weekday|year annual yearly|rise increase grow growth
  |fall decrease decline drop reduce|show display exhibit|help assist aid support|believe think consider
  |say state claim argue|get receive obtain|goal aim purpose objective|main primary major principal
  |first original initial earliest|deadline due|pay payment payable|release publish issue
  |1 one|2 two|3 three|4 four|5 five|6 six|7 seven|8 eight|9 nine|10 ten|11 eleven|12 twelve`;

const SYNONYMS = new Map<string, string[]>();
for (const group of GROUPS.split("|")) {
  const terms = termsOf(group, "en");
  for (const term of terms) SYNONYMS.set(term, [...(SYNONYMS.get(term) ?? []), ...terms]);
}

export function synonymsOf(term: string, language: string): readonly string[] {
  return language === "en" ? (SYNONYMS.get(term) ?? []) : [];
}

const LIGHT_WORDS = new Set(
  `name named names call called known term word kind kinds type types sort example examples way ways thing things
   one another go goes went come came get gets got make makes take takes took give gave put happen happens
   happened occur occurred use used uses explain describe list say says said mention mentioned know find
   refer referring according document file report text article actually really exactly currently usually
   typically now located considered besides namen heisst genannt art nombre llama llamaba tipo nom appelle`.split(
    /\s+/,
  ),
);

/** How much a word of a question counts. Those that only frame it are seldom repeated by an answer. */
export function weightOfWord(word: string): number {
  return LIGHT_WORDS.has(fold(word)) ? LIGHT : 1;
}

export const LIGHT = 0.3;
