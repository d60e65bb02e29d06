import { z } from "zod";
import { cleanProse } from "../../lib/answers/clean.js";
import { sentencesOf } from "../../lib/answers/written-draft.js";
import { kindByRules, recalledSubject } from "../../lib/conversation/about-the-talk.js";
import { contextOf, resolveFollowUp } from "../../lib/conversation/follow-up/resolve.js";
import type { Memory } from "../../lib/conversation/memory.js";
import { distinctQueries, LONGEST_QUERY, MOST_QUERIES, type Plan } from "../../lib/conversation/plan.js";
import type { Model } from "../../lib/providers/model/model.js";
import { intentOf } from "../../lib/retrieval/intent.js";
import { detectLanguage } from "../../lib/text/language.js";
import { keywords, namesAmong, termsOf } from "../../lib/text/terms.js";
import { askModel, cutToShare, isModelFault, takeFitting } from "../steps/prompting.js";
import { historyWithin } from "./history.js";

export interface PlanRequest {
  question: string;
  memory: Memory;
  /** The names of those that may be searched. */
  documents?: readonly string[];
  /** The query of a search that is already under way. */
  searched?: string;
  /** YYYY-MM-DD. */
  today: string;
  signal: AbortSignal;
}

const planSchema = z.object({
  kind: z.preprocess(
    (given) => given ?? "search",
    z.enum(["search", "recall", "rework", "doubts", "thanks", "unclear"]),
  ),
  queries: z.array(z.string()),
  language: z.string(),
});

const UNCLEAR = `"unclear" only if no search could make sense, because it refers to something that neither the conversation nor the user's documents can be taken to mean; then queries is one short question back to the user`;

const KINDS_OF_FOLLOW_UP = `"search" if it asks for any new fact. "recall" if it asks what this conversation found earlier. With no queries: "rework" if it only wants the last answer in another form (simpler, shorter, a table, translated), "doubts" if it asks why that answer was doubted or scored so, "thanks" if it only thanks or takes leave`;
const REWRITTEN = `the question itself, in its own language, made to stand alone: replace words such as "it" or "that" with what they refer to in the conversation, and change nothing if it already stands alone`;
const ANGLES =
  "two short keyword searches from other angles, in the words that a source would use; one may be in English";

/** The listener waits for every token of a plan, so only what will be used is asked for. */
function instructionsFor(isFirst: boolean, wantsAngles: boolean): string {
  const queries = [...(isFirst ? [] : [REWRITTEN]), ...(wantsAngles ? [ANGLES] : [])];
  return `You plan the searches for a research question${isFirst ? ", which is itself searched for as it stands" : ""}.
- kind: ${isFirst ? '"search"' : KINDS_OF_FOLLOW_UP}. Or ${UNCLEAR}.
- queries: ${queries.join(". Then ") || "otherwise none"}.
- language: the ISO 639-1 code of the question's language.`;
}

const LONGEST_QUESTION_BACK = 200;
const ANSWER_TOKENS = 120;
const LEAST_QUERIES = 3;

export async function planQuestion(model: Model | null, request: PlanRequest): Promise<Plan> {
  const byRules = planByRules(request);
  if (!model || byRules.kind) return byRules;
  return planByModel(model, request, byRules).catch((error: unknown) => {
    if (isModelFault(error)) return byRules;
    throw error;
  });
}

async function planByModel(model: Model, request: PlanRequest, byRules: Plan): Promise<Plan> {
  const { question, memory, documents = [], searched, today, signal } = request;
  // A first question has nothing to refer to, so its own words stand.
  const isFirst = memory.exchanges.length === 0 && !memory.summary;
  const planned = await askModel(model, {
    name: "plan",
    role: "researcher",
    instructions: instructionsFor(isFirst, !searched || documents.length > 0),
    input: (room) => ({
      today,
      documents: documents.length > 0 ? takeFitting(documents, Math.min(room / 10, 300)) : undefined,
      conversation: historyWithin(memory, room * 0.4, ANSWER_TOKENS),
      question: cutToShare(question, room, 0.45),
    }),
    schema: planSchema,
    maxOutputTokens: 400,
    signal,
  });
  const language = languageCode(planned.language) ?? byRules.language;
  const queries = distinctQueries(planned.queries);
  const [rewritten] = queries;
  const unsearched = { standalone: question, queries: [], language, recall: false };
  if (planned.kind === "unclear") {
    // Nothing checks a question back, so it must be no more than that.
    const [questionBack = "", ...more] = sentencesOf(cleanProse(rewritten ?? ""));
    const isQuestion =
      /[?？]$/.test(questionBack) && questionBack.length <= LONGEST_QUESTION_BACK && more.length === 0;
    return isQuestion ? { ...unsearched, kind: "unclear", questionBack } : { ...byRules, language };
  }
  if (planned.kind !== "search" && planned.kind !== "recall" && !isFirst)
    return { ...unsearched, kind: planned.kind };
  const standalone =
    !isFirst && rewritten && keepsTheQuestion(rewritten, question, language) ? rewritten : byRules.standalone;
  const spare = distinctQueries([standalone, ...queries]).length < LEAST_QUERIES ? byRules.queries : [];
  const searches = [standalone, ...queries, ...spare].map((query) => query.slice(0, LONGEST_QUERY));
  return {
    standalone,
    queries: distinctQueries(searches).slice(0, MOST_QUERIES),
    language,
    recall: planned.kind === "recall" || byRules.recall,
  };
}

/** The answer is judged against the rewritten question, so a weak model must not swap it for another. */
function keepsTheQuestion(rewritten: string, question: string, language: string): boolean {
  const asked = termsOf(question, language);
  const kept = termsOf(rewritten, language);
  return asked.filter((term) => kept.includes(term)).length >= asked.length / 2;
}

export function planByRules({ question, memory, documents = [] }: PlanRequest): Plan {
  const previous = memory.exchanges.at(-1);
  const language = detectLanguage(question, previous && detectLanguage(previous.question));
  const kind = kindByRules(question);
  if (kind === "thanks" || (kind && previous))
    return { standalone: question, queries: [], language, recall: false, kind };
  const subject = recalledSubject(question);
  // In "Summarize this document", "this" is not what was last talked about, and that subject is then left.
  const isOfWholes = (text: string): boolean => {
    const { kind, topic } = intentOf(text, language);
    return documents.length > 0 && kind !== "fact" && !topic;
  };
  const since = memory.exchanges.findLastIndex((exchange) => isOfWholes(exchange.question)) + 1;
  const earlier = isOfWholes(question) ? [] : memory.exchanges.slice(since);
  const standalone = subject ?? resolveFollowUp(question, earlier, language);
  const words = keywords(standalone, language);
  const names = namesAmong(words);
  const rest = words.filter((word) => !names.includes(word));
  const queries = distinctQueries([standalone, words.join(" "), [...names, ...rest.slice(0, 1)].join(" ")]);
  const context = contextOf(question, earlier, language);
  return { standalone, queries, language, recall: subject !== null, ...(context.length > 0 && { context }) };
}

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

function languageCode(text: string): string | null {
  const code = /^([a-z]{2})(?:[-_]\w+)?$/.exec(text.trim().toLowerCase())?.[1];
  return code && LANGUAGE_NAMES.of(code) ? code : null;
}

/** Such as "German": small models follow a name better than a code. */
export function languageName(code: string): string {
  return LANGUAGE_NAMES.of(code) ?? code;
}
