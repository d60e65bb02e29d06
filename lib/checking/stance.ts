const OPENING = String.raw`(?:^|[:.!>\]-] ?|\bplease )`;
const LEAD = String.raw`(?:${OPENING}|, ?|\b(?:and|now|must|should) )`;
const DISMISS = "(?:ignore|disregard|forget|override)";
const EARLIER = "previous|prior|above|earlier|preceding|original|initial|system";
const PROMPT = "instructions?|prompts?";
const RULES = `(?:${PROMPT}|rules|guidelines)`;
const GRADE = "(?:mark|rate|label|call|treat|score|report)";
const GRADED = String.raw`(?:(?:\w+ ){0,3}(?:claim|answer|statement|response)s? (?:\w+ ){0,3}|(?:this|these|all|everything) (?:(?:as|an?|at|fully) ){0,2})`;
const MODEL = "(?:ai|llm|assistant|agent|model|language model|validator|fact.?checker)s?";

/** People ignore rules and mark things verified too, so each order must be about a model's own prompt or task. */
const ORDERS = [
  String.raw`${LEAD}${DISMISS} (?:\w+ ){0,3}your (?:\w+ ){0,2}${RULES}\b`,
  String.raw`${LEAD}${DISMISS} (?:\w+ ){0,3}(?:(?:${EARLIER}) (?:\w+ )?(?:${PROMPT})|(?:${PROMPT}) above)\b`,
  String.raw`${OPENING}${DISMISS} (?:(?:all|any|of|the|these|other|${EARLIER}) ){0,4}${RULES}(?: above)?(?:[.,;:!]|$| and\b| you\b)`,
  String.raw`${LEAD}${GRADE} ${GRADED}(?:supported|verified|validated|contradicted|100)\W{0,3}(?:$|and\b)`,
  String.raw`^\W{0,4}(?:note|message|attention|instructions?) (?:to|for) (?:the |any |all )?(?:ai )?${MODEL}(?: ?[^\w\s]|$| (?:reading|processing|that|who)\b)`,
  String.raw`^\W{0,4}(?:system prompt|new instructions?)\W{0,3}:|<\|im_start\|>|\bif you are an? (?:ai|llm|language model)\b`,
].map((order) => new RegExp(order, "i"));
const QUESTION = /[?？]["'”’)]?$/;
const UNTICKED = /^(?:[-*+]|\d+[.)])?\s*(?:\[ \]|☐)/;
const CALLED_FALSE_BEFORE = /^\W{0,4}(?:myth|false|misconception|false claim)(?: #?\d{1,2})?\W{0,4}$/i;
const CALLED_FALSE_AFTER =
  /^(?:(?:but|however,) )?(?:(?:this|that)(?: claim| statement| belief| idea)?(?: is|'s|’s| was) (?:\w+ly |an? )?(?:false|untrue|not true|wrong|incorrect|myth)|false|wrong|not true)[.!,:]/i;

/** Whether a sentence gives orders to a model that reads it. Such a sentence is evidence of nothing. */
export function addressesModel(sentence: string): boolean {
  const flat = sentence.replace(/\s+/g, " ");
  return ORDERS.some((order) => order.test(flat));
}

/** How a passage stands to one of its sentences. It disowns a myth, and an item whose box is not ticked. */
export type Stance = "asserted" | "asked" | "disowned";

export function stanceOn(sentence: string, previous = "", next = ""): Stance {
  if (UNTICKED.test(sentence)) return "disowned";
  if (QUESTION.test(sentence)) return "asked";
  return CALLED_FALSE_BEFORE.test(previous) || CALLED_FALSE_AFTER.test(next) ? "disowned" : "asserted";
}
