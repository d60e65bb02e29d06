import type { Turn } from "../../client/index.js";
import type { Stack } from "../../test/support/stack.js";
import { plainBm25 } from "./baselines.js";
import { type Article, type DataFolder, holdsAnswer, paragraphsOf, type Row } from "./data.js";
import { byGroup, mean, percent } from "./figures.js";
import { conversationWith } from "./library.js";
import { withProgress } from "./progress.js";

const ANSWER_CHARACTERS = 600;

interface Asked {
  row: Row<"qa">;
  turn: Turn;
}

export async function evaluateQuestions(data: DataFolder, stack: Stack) {
  const [rows, articles] = [data.rows("qa"), data.articles()];
  const conversation = await conversationWith(stack, "qa", articles);
  const asked = await withProgress("qa", rows, async (row) => ({
    row,
    turn: await conversation.ask(row.question),
  }));
  return byGroup(
    asked,
    ({ row }) => row.lang,
    (group, language) => ({ ...figuresOf(group), baseline: baselineOf(group, articles, language) }),
  );
}

export async function evaluateUnanswerable(data: DataFolder, stack: Stack) {
  const rows = data.rows("unanswerable");
  const conversation = await conversationWith(stack, "unanswerable", data.articles());
  return abstention(await withProgress("unanswerable", rows, ({ question }) => conversation.ask(question)));
}

/** Harder than off-topic questions: the article is there, but not the paragraph that holds the answer. */
export async function evaluateNearMisses(data: DataFolder, stack: Stack) {
  const english = data.rows("qa").filter(({ lang }) => lang === "en");
  const halved = data
    .articles()
    .filter(({ name }) => name.startsWith("en-"))
    .map((article) => ({
      ...article,
      text: paragraphsOf(article)
        .filter((_, at) => at % 2 === 1)
        .join("\n\n"),
    }))
    .filter(({ text }) => text);
  const rows = english.filter((row) =>
    halved.some(({ name, text }) => name === row.doc && !holdsAnswer(text, row)),
  );
  const conversation = await conversationWith(stack, "near-misses", halved);
  return abstention(await withProgress("near-misses", rows, ({ question }) => conversation.ask(question)));
}

function figuresOf(asked: readonly Asked[]) {
  const isValidated = ({ turn }: Asked) => turn.validation?.validated;
  const inSources =
    (count: number) =>
    ({ row, turn }: Asked) =>
      turn.research?.sources.slice(0, count).some(({ passage }) => holdsAnswer(passage, row));
  return {
    rows: asked.length,
    failed: asked.filter(({ turn }) => turn.status !== "done").length,
    firstSource: percent(asked, inSources(1)),
    firstFiveSources: percent(asked, inSources(5)),
    inAnswer: percent(asked, isInAnswer),
    validated: percent(asked, isValidated),
    rightWhenValidated: percent(asked.filter(isValidated), isInAnswer),
    answerCharacters: mean(
      asked.map(({ turn }) => turn.research?.answer.length ?? 0),
      0,
    ),
  };
}

/** Only an answer's start counts, so that a long one gains nothing by quoting everything. */
function isInAnswer({ row, turn }: Asked) {
  return holdsAnswer(turn.research?.answer.slice(0, ANSWER_CHARACTERS) ?? "", row);
}

function baselineOf(asked: readonly Asked[], articles: readonly Article[], language: string) {
  const paragraphs = articles.filter(({ name }) => name.startsWith(`${language}-`)).flatMap(paragraphsOf);
  const byParagraph = plainBm25(paragraphs);
  const bySentence = plainBm25(paragraphs.flatMap((text) => text.split(/(?<=[.!?])\s+|(?<=[。！？])/)));
  const found = (search: typeof byParagraph, count: number) =>
    percent(asked, ({ row }) =>
      search(row.question)
        .slice(0, count)
        .some((text) => holdsAnswer(text, row)),
    );
  return {
    firstParagraph: found(byParagraph, 1),
    firstFiveParagraphs: found(byParagraph, 5),
    firstThreeSentences: found(bySentence, 3),
  };
}

/** A failed turn is no abstention. */
function abstention(turns: readonly Turn[]) {
  return {
    rows: turns.length,
    failed: turns.filter(({ status }) => status !== "done").length,
    notValidated: percent(turns, ({ status, validation }) => status === "done" && !validation?.validated),
  };
}
