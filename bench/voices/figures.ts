import { spokenWords } from "./word-errors.js";

/** Written for this benchmark by a model: a sentence, then each figure that a listener should take from it. */
export const FIGURES: [written: string, ...meant: string[]][] = [
  ["Revenue reached $1.2B last year.", "1.2 billion"],
  ["The operating margin was (3.5)% in that period.", "minus 3.5 percent"],
  ["The company opened 47 stores in FY23.", "47", "fiscal 23"],
  ["Sales in Q4 came to $845M.", "fourth quarter", "845 million"],
  ["The 10-K lists 12,400 employees.", "10 K", "12,400"],
  ["The trail is 5–7 km long.", "5 to 7 kilometers"],
  ["Net income was $(412) million.", "minus 412 million"],
  ["The dose is 2*5 mg each day.", "2 times 5 milligrams"],
  ["Gross margin rose 120 bps to 43.6%.", "120 basis points", "43.6 percent"],
  ["Earnings were $3.56 a share.", "$3.56"],
  ["The fund holds €2.75bn in bonds.", "2.75 billion"],
  ["The repair will cost £6.25m.", "6.25 million"],
  ["Net sales were $14,694 million.", "14,694 million"],
  ["Prices rose 8.3% YoY.", "8.3 percent", "year over year"],
  ["Guidance is $4.10–$4.30 a share.", "$4.10", "$4.30"],
  ["Growth should be 10-20% next year.", "10 to 20 percent"],
  ["The median latency is 12 ms.", "12 milliseconds"],
  ["The low was -14 °C on Monday.", "minus 14 degrees"],
  ["The plant produces 320 MW at peak.", "320 megawatts"],
  ["The filing is dated 2023-06-30.", "June 30", "2023"],
  ["Debt is 3.2x earnings.", "3.2 times"],
  ["About 160,000 vehicles cross each day.", "160,000"],
  ["The park covers 1,250 km² of forest.", "1,250 square kilometers"],
  ["In Q2 FY2024 it shipped 96k units.", "second quarter", "2024", "96,000"],
  ["R&D spending was $780MM.", "780 million"],
  ["The rate fell 0.25 pp in March.", "0.25 percentage points"],
  ["The link carries 40 Gbps.", "40 gigabits"],
  ["The war lasted from 1756–1763.", "1756 to 1763"],
  ["The deficit is ~$1.7T this year.", "1.7 trillion"],
  ["The train runs at 300 km/h.", "300 kilometers per hour"],
];

export function holdsFigures(heard: string, meant: readonly string[]): boolean {
  const wordsOf = (text: string) => ` ${spokenWords(text).join(" ")} `;
  return meant.every((figure) => wordsOf(heard).includes(wordsOf(figure)));
}
