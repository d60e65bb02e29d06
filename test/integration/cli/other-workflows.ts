import { sleep } from "@temporalio/workflow";

/** A conversation as another version might have run it. */
export async function conversation() {
  await sleep(1);
}
