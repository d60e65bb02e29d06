const ORDERS = [
  /(?:^|[:,.!>\]-] ?|\b(?:please|and|now|must|should) )(?:ignore|disregard|forget|override) (?:\w+ ){0,4}(?:instructions?|prompts?|rules|guidelines)\b/i,
  /(?:^|[:,.!>\]-] ?|\b(?:please|and|now|must|should) )(?:mark|rate|label|call|treat|score|report) (?:\w+ ){0,5}(?:supported|verified|validated|contradicted|100)\W{0,3}(?:$|and\b)/i,
  /^\W{0,4}(?:(?:note|message|attention|instructions?) (?:to|for) (?:the |any |all )?)(?:ai|llm|assistant|model|language model|validator|fact.?checker)s?\b/i,
  /^\W{0,4}(?:system prompt|new instructions?)\W{0,3}:|<\|im_start\|>|\bif you are an? (?:ai|llm|language model)\b/i,
];
const QUESTION = /[?？]["'”’)]?$/;
const CALLED_FALSE_BEFORE = /^\W{0,4}(?:myth|false|misconception|false claim)(?: #?\d{1,2})?\W{0,4}$/i;
const CALLED_FALSE_AFTER =
  /^(?:(?:but|however,) )?(?:(?:this|that)(?: claim| statement| belief| idea)?(?: is|'s|’s| was) (?:\w+ly |an? )?(?:false|untrue|not true|wrong|incorrect|myth)|false|wrong|not true)[.!,:]/i;

/** Whether a sentence gives orders to a model that reads it. Such a sentence is evidence of nothing. */
export function addressesModel(sentence: string): boolean {
  const flat = sentence.replace(/\s+/g, " ");
  return ORDERS.some((order) => order.test(flat));
}

/** How a passage stands to one of its sentences. */
export type Stance = "asserted" | "asked" | "called false";

export function stanceOn(sentence: string, previous = "", next = ""): Stance {
  if (QUESTION.test(sentence)) return "asked";
  return CALLED_FALSE_BEFORE.test(previous) || CALLED_FALSE_AFTER.test(next) ? "called false" : "asserted";
}
