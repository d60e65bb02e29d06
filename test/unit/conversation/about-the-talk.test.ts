import { expect, it } from "vitest";
import { kindByRules } from "../../../lib/conversation/about-the-talk.js";

it.each([
  ["thanks", ["Thanks", "Thank you very much!", "OK, that's all, bye", "Muchas gracias", "谢谢"]],
  ["rework", ["Say that more simply", "as a table", "Can you put it in bullet points, please?", "Shorter."]],
  ["doubts", ["Why did you doubt that?", "why wasn't it validated"]],
  [
    undefined,
    [
      "Thanks, and who built it?",
      "Is it good?",
      "Is that ok?",
      "Okinawa",
      "Great Britain",
      "List the rates as a table",
      "Why?",
      "42",
      "谁设计了这座桥？",
      "Кто построил мост?",
    ],
  ],
])("takes for %s: %j", (kind, messages) => {
  expect(messages.map(kindByRules)).toEqual(messages.map(() => kind));
});
