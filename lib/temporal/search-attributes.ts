import type { Client, Connection } from "@temporalio/client";
import { TOPIC_ATTRIBUTE, USER_ATTRIBUTE } from "../../workflows/definitions.js";

const NAMES = [USER_ATTRIBUTE.name, TOPIC_ATTRIBUTE.name];
const KEYWORD = 2;

/** Adds the search attributes to a namespace that lacks them. Temporal Cloud, for one, does not allow that. */
export async function ensureSearchAttributes(client: Client): Promise<void> {
  // Any client may run a query, and one that names an unknown attribute is refused.
  const probe = (): Promise<unknown> =>
    client.workflow.count(NAMES.map((name) => `${name} = ''`).join(" AND "));
  await probe().catch(async () => {
    const { namespace } = client.options;
    const searchAttributes = Object.fromEntries(NAMES.map((name) => [name, KEYWORD]));
    await (client.connection as Connection).operatorService.addSearchAttributes({
      namespace,
      searchAttributes,
    });
    await probe();
  });
}
