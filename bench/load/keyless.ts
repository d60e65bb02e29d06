import { parseSettings } from "../../lib/config/settings.js";
import { Temporal } from "../../lib/temporal/temporal.js";
import { type Cluster, startCluster } from "../../test/support/processes-cluster.js";

/** One worker and one API with no vendors, and a client of their Temporal. */
export async function withKeylessCluster<Result>(
  work: (cluster: Cluster, temporal: Temporal) => Promise<Result>,
): Promise<Result> {
  const cluster = await startCluster(1, {});
  const temporal = new Temporal({ ...parseSettings({}), ...cluster.env });
  return work(cluster, temporal).finally(() => Promise.all([temporal.close(), cluster.stop()]));
}
