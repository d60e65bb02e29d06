import { z } from "zod";
import { wholeNumber } from "../fields.js";

export const researchFields = {
  VALIDATION_THRESHOLD: wholeNumber(70, 0, 100),
  MAX_ROUNDS: wholeNumber(3, 1, 10),
  SUMMARY_EXCHANGES: wholeNumber(5, 1, 50),
  SUMMARY_TOKENS: wholeNumber(10_000, 100, 100_000),
  MAX_CALLS_PER_TURN: wholeNumber(60, 5, 1_000),
  OCR_LANGUAGES: z
    .string()
    .regex(/^[a-z_]{3,}(?: ?[,+] ?[a-z_]{3,})*$/, "must be Tesseract's codes of languages, such as eng,deu")
    .default("eng")
    .transform((codes) => codes.split(/ ?[,+] ?/)),
};

export const limitFields = {
  MAX_QUEUED_QUESTIONS: wholeNumber(100, 1, 1_000),
  MAX_REQUESTS_PER_MINUTE: wholeNumber(1_200, 1),
  MAX_OPEN_STREAMS: wholeNumber(2_000, 1),
  MAX_VENDOR_CALLS: wholeNumber(64, 1),
  MIN_WATCH_SECONDS: wholeNumber(300, 1),
  /** For both, 0 is no quota. */
  DAILY_TOKENS_PER_USER: wholeNumber(0, 0),
  STORAGE_MB_PER_USER: wholeNumber(0, 0),
};
