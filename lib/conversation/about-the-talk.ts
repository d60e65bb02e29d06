import type { Plan } from "./plan.js";

const WE = "(?:we|you|i)";
const FOUND =
  "(?:find|found|learn|learned|learnt|say|said|conclude|concluded|establish|established|discuss|discussed|tell me|told me)";
const LOOKING_BACK = new RegExp(
  `^(?:remind me (?:about|of|what ${WE} ${FOUND}(?: out)? about)|what (?:(?:did|have|do) )?${WE} (?:already )?${FOUND}(?: out)?(?: earlier| before| so far)? (?:about|on|regarding)) (.+)$`,
  "i",
);

const THANKS =
  /thank|thx|cheers|great|perfect|\bok|got it|bye|danke|gracias|merci|grazie|obrigad|спасибо|谢谢|ありがと/u;
const COURTESIES =
  /thanks?|thx|cheers|great|perfect|okay|ok|got it|(?:good)?bye|dankeschön|danke|gracias|merci|grazie|obrigad[oa]|спасибо|谢谢你?|ありがとう(?:ございます)?|\b(?:you|very|so|much|a lot|many|for|the|your|that|this|'?s|is|was|all|help(?:s|ful)?|info(?:rmation)?|good|vielen|muchas|beaucoup|mille)\b/gu;
const WHY_DOUBT =
  /^why (?:did|do) you (?:doubt|question|flag|reject|not validate)\b|^why (?:is|was)(?:n't)? (?:that|this|it) (?:not )?(?:validated|unsupported|contradicted)/;
const ANOTHER_FORM =
  /^(?:(?:please|can you|could you|now) )*(?:(?:say|put|make|give|show|write|explain|rewrite|rephrase|repeat)(?: me)? (?:that|this|it) ?)?(?:again|more simply|simpler|shorter|(?:as|in) (?:an? )?(?:table|list|bullet points|(?:simple|plain)r? \w+))?(?:,? please)?[^\p{L}\p{N}]*$/u;

/** For "what did we find about X?": X. Null for any other question. English only; a model knows the rest. */
export function recalledSubject(question: string): string | null {
  const subject = LOOKING_BACK.exec(question.trim())?.[1];
  return subject?.replace(/(?: earlier| before| so far| again)?[?.!]?$/i, "") ?? null;
}

/** Whether a message asks for no research, as far as rules can tell. */
export function kindByRules(message: string): Plan["kind"] {
  const text = message.trim().toLowerCase().replaceAll("’", "'");
  if (THANKS.test(text) && !/[\p{L}\p{N}?？]/u.test(text.replace(COURTESIES, ""))) return "thanks";
  if (WHY_DOUBT.test(text)) return "doubts";
  return /\p{L}/u.test(text) && ANOTHER_FORM.test(text) ? "rework" : undefined;
}
