import { explain } from "../failure.js";

export interface Finding {
  name: string;
  /** A `note` is no fault: something is off, not running, or could be better. */
  state: "ok" | "note" | "failed";
  detail: string;
}

export type Outcome = Omit<Finding, "name">;

/** Our errors say how to fix their cause, so an error's message is the whole finding. */
export async function attempt(name: string, check: () => Promise<Outcome>): Promise<Finding> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return { name, state: "failed", detail: explain(error) };
  }
}
