const WE = "(?:we|you|i)";
const FOUND =
  "(?:find|found|learn|learned|learnt|say|said|conclude|concluded|establish|established|discuss|discussed|tell me|told me)";
const LOOKING_BACK = new RegExp(
  `^(?:remind me (?:about|of|what ${WE} ${FOUND}(?: out)? about)|what (?:(?:did|have|do) )?${WE} (?:already )?${FOUND}(?: out)?(?: earlier| before| so far)? (?:about|on|regarding)) (.+)$`,
  "i",
);

/** For "what did we find about X?": X. Null for any other question. English only; a model knows the rest. */
export function recalledSubject(question: string): string | null {
  const subject = LOOKING_BACK.exec(question.trim())?.[1];
  return subject?.replace(/(?: earlier| before| so far| again)?[?.!]?$/i, "") ?? null;
}
