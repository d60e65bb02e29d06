import { wholeNumber } from "../fields.js";

export const researchFields = {
  VALIDATION_THRESHOLD: wholeNumber(70, 0, 100),
  MAX_ROUNDS: wholeNumber(3, 1, 10),
  SUMMARY_EXCHANGES: wholeNumber(5, 1, 50),
  SUMMARY_TOKENS: wholeNumber(10_000, 100, 100_000),
  MAX_CALLS_PER_TURN: wholeNumber(60, 5, 1_000),
};
