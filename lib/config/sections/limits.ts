import { wholeNumber } from "../fields.js";

export const limitFields = {
  MAX_QUEUED_QUESTIONS: wholeNumber(100, 1, 1_000),
  MAX_REQUESTS_PER_MINUTE: wholeNumber(1_200, 1),
  MAX_OPEN_STREAMS: wholeNumber(2_000, 1),
  MAX_VENDOR_CALLS: wholeNumber(64, 1),
  MIN_WATCH_SECONDS: wholeNumber(300, 1),
};
