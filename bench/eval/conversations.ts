import type { Turn } from "../../client/index.js";
import { citationsIn } from "../../lib/text/citations.js";
import type { Stack } from "../../test/support/stack.js";
import { plainBm25 } from "./baselines.js";
import type { DataFolder, Row } from "./data.js";
import { percent } from "./figures.js";
import { conversationWith } from "./library.js";
import { withProgress } from "./progress.js";

interface Asked {
  row: Row<"conversations">["turns"][number];
  /** The ids of the passages that the turn found, best first, and of those that its answer cites. */
  found: (string | undefined)[];
  cited: (string | undefined)[];
  turn: Turn;
}

export async function evaluateConversations(data: DataFolder, stack: Stack) {
  // A limit on the passages would take away the right ones.
  const passages = data.whole().rows("passages");
  // Numbered, so that no file's name tells what is in it.
  const files = passages.map(({ text }, index) => ({ name: `${index + 1}`, text }));
  const library = await conversationWith(stack, "conversations", files);
  // A fork needs a turn to start from, and a courtesy leaves nothing in the memory.
  await library.ask("Thanks");

  const talks = await withProgress(
    "conversations",
    [...data.rows("conversations").entries()],
    async ([index, { turns }]) => {
      const conversation = await library.fork({ topic: `conversation ${index + 1}`, afterTurn: 1 });
      const asked: Asked[] = [];
      for (const row of turns) {
        const turn = await conversation.ask(row.question);
        const { answer = "", sources = [] } = turn.research ?? {};
        const found = sources.map(({ title }) => passages[Number.parseInt(title, 10) - 1]?.id);
        asked.push({ row, turn, found, cited: citationsIn(answer).map((n) => found[n - 1]) });
      }
      return asked;
    },
  );

  const search = plainBm25(passages.map(({ text }) => text));
  const byBm25 = ({ question }: Asked["row"]) =>
    search(question).map((best) => passages.find(({ text }) => text === best)?.id);
  const hasRight = ({ row }: Asked, ids: Asked["found"]) => ids.some((id) => id && row.passages.includes(id));
  const asked = talks.flat();
  const answerable = asked.filter(({ row }) => row.answerable === "answerable");
  const validated = asked.filter(({ turn }) => turn.validation?.validated && !turn.validation.nothingToCheck);
  return {
    turns: asked.length,
    answerable: answerable.length,
    failed: asked.filter(({ turn }) => turn.status !== "done").length,
    firstSource: percent(answerable, (one) => hasRight(one, one.found.slice(0, 1))),
    firstFiveSources: percent(answerable, (one) => hasRight(one, one.found.slice(0, 5))),
    validated: percent(answerable, (one) => validated.includes(one)),
    wrongWhenValidated: percent(validated, (one) => !hasRight(one, one.cited)),
    wrongFirstWhenValidated: percent(validated, (one) => !hasRight(one, one.cited.slice(0, 1))),
    baseline: {
      firstSource: percent(answerable, (one) => hasRight(one, byBm25(one.row).slice(0, 1))),
      firstFiveSources: percent(answerable, (one) => hasRight(one, byBm25(one.row).slice(0, 5))),
    },
  };
}
