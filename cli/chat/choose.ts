import { nameProblem } from "../../lib/contract/names.js";
import { allTopics } from "../lists.js";
import { DEFAULT_TOPIC } from "../options.js";
import type { Session } from "../session.js";
import type { Look } from "../terminal/look.js";
import type { Prompt } from "../terminal/prompt.js";
import { oneLine } from "../terminal/safe.js";
import { note, show } from "../terminal/screen.js";
import { counted, moment } from "../views/words.js";

interface Menu {
  heading: string;
  kind: string;
  choices: { name: string; detail?: string }[];
  /** What Enter alone chooses. */
  usual: string;
}

const MOST_CHOICES = 15;

/** Null if the user leaves instead. */
export async function chooseUser({ client, status, user }: Session, prompt: Prompt): Promise<string | null> {
  if (status.user !== null) return status.user;
  const { users } = await client.users({ limit: MOST_CHOICES });
  const usual = users.length === 1 ? users[0]?.name : undefined;
  return choose({ heading: "Who is asking?", kind: "User", choices: users, usual: usual ?? user }, prompt);
}

export async function chooseTopic({ client }: Session, user: string, prompt: Prompt): Promise<string | null> {
  const choices = (await allTopics(client, user))
    .slice(0, MOST_CHOICES)
    .map(({ name, turnCount, updatedAt }) => ({
      name,
      detail: `${counted(turnCount, "turn")}, ${moment(updatedAt)}`,
    }));
  return choose(
    { heading: "About what?", kind: "Topic", choices, usual: choices[0]?.name ?? DEFAULT_TOPIC },
    prompt,
  );
}

async function choose(menu: Menu, prompt: Prompt): Promise<string | null> {
  show(menu, menuView);
  for (;;) {
    const typed = (await prompt.read(`${menu.kind} [${oneLine(menu.usual)}] › `))?.trim();
    if (typed === undefined) return null;
    const listed = /^\d+$/.test(typed) ? menu.choices[Number(typed) - 1]?.name : undefined;
    const name = listed ?? (typed || menu.usual);
    const problem = nameProblem(name);
    if (!problem) return name;
    note(`That name ${problem}.`, "yellow");
  }
}

function menuView({ heading, choices }: Menu, look: Look): string[] {
  const hint = choices.length > 0 ? "Type a number, or a new name." : "Type a name, or press Enter.";
  const rows = choices.flatMap(({ name, detail = "" }, index) =>
    look.wrap(
      `${oneLine(name)}  ${look.paint("dim", detail)}`,
      look.paint("cyan", `${index + 1}  `.padStart(6)),
    ),
  );
  return ["", ...look.wrap(`${look.paint("bold", heading)} ${look.paint("dim", hint)}`), ...rows];
}
