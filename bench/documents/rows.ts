import type { ConversationClient } from "../../client/conversation.js";

const ROWS = 100_000;
const QUESTIONS = 20;
const FIRST_ORDER = 100_000;
const CUSTOMERS = ["Jansen", "de Vries", "Okafor", "Müller", "García", "Rossi", "Nguyen"];
const CITIES = ["Den Haag", "Leeds", "Köln", "Sevilla", "Torino"];

const amountOf = (row: number) => `${(row * 7_919) % 9_973}.${10 + (row % 90)}`;

/** Adds a long sheet of orders, and asks for the amounts of some by their numbers. */
export async function measureRows(conversation: ConversationClient) {
  const rows = Array.from({ length: ROWS }, (_, row) =>
    [FIRST_ORDER + row, CUSTOMERS[row % CUSTOMERS.length], CITIES[row % CITIES.length], amountOf(row)].join(),
  );
  const start = performance.now();
  await conversation.addDocument(
    "orders.csv",
    Buffer.from(["Order,Customer,City,Amount", ...rows].join("\n")),
  );
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  let right = 0;
  for (let asked = 1; asked <= QUESTIONS; asked++) {
    const row = (asked * ROWS) / QUESTIONS - asked;
    const { research, validation } = await conversation.ask(
      `What is the amount of order ${FIRST_ORDER + row}?`,
    );
    if (validation?.validated && research?.answer.includes(`Amount: ${amountOf(row)} `)) right++;
  }
  return { rows: ROWS, seconds, questions: QUESTIONS, right };
}
