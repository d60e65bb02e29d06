import { z } from "zod";

/** The `limit` in the query of a list. */
export function limitField(fallback: number, most: number): z.ZodType<number> {
  return z.coerce.number().int().min(1).max(most).default(fallback);
}
