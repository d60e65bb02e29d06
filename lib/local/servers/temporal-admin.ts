import type { Connection } from "@temporalio/client";

const ALREADY_EXISTS = 6;
const MS_A_DAY = 86_400_000;
const PROBE_MS = 150;

/** The HTTP port of the server that answers at `address`, if one does yet. */
export async function httpPortAt(address: string): Promise<string | undefined> {
  const answer = await connected(address, (connection) =>
    connection.withDeadline(Date.now() + PROBE_MS, () => connection.operatorService.listClusters({})),
  ).catch(() => undefined);
  return answer?.clusters[0]?.httpAddress?.split(":").at(-1);
}

/** Makes sure that the namespace exists, and keeps its closed runs for so many days. */
export async function setUpNamespace(
  address: string,
  namespace: string,
  retentionDays: number,
): Promise<void> {
  const { msToTs } = await import("@temporalio/common");
  const retention = msToTs(retentionDays * MS_A_DAY);
  await connected(address, async ({ workflowService }) => {
    try {
      await workflowService.registerNamespace({ namespace, workflowExecutionRetentionPeriod: retention });
    } catch (error) {
      if ((error as { code?: unknown }).code !== ALREADY_EXISTS) throw error;
      await workflowService.updateNamespace({
        namespace,
        config: { workflowExecutionRetentionTtl: retention },
      });
    }
  });
}

async function connected<Result>(
  address: string,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  // Loaded here, so that commands which only look for a running stack start quickly.
  const { Connection } = await import("@temporalio/client");
  // A proxy named in the environment cannot reach this machine's loopback.
  const connection = Connection.lazy({ address, channelArgs: { "grpc.enable_http_proxy": 0 } });
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}
