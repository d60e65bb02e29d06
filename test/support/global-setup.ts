import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLocalServices } from "../../lib/local/index.js";

/** Starts throwaway servers for this run, but for those that the TEST_ variables already name. */
export default async function startServers() {
  const home = await mkdtemp(join(tmpdir(), "soundcheck-test-"));
  const services = await startLocalServices({
    home,
    temporalAddress: process.env.TEST_TEMPORAL_ADDRESS,
    databaseUrl: process.env.TEST_DATABASE_URL,
    namespace: "default",
    retentionDays: 1,
    usualPorts: false,
    report: console.error,
  });
  process.env.TEST_TEMPORAL_ADDRESS = services.temporalAddress;
  process.env.TEST_DATABASE_URL = services.databaseUrl;

  return async () => {
    await services.stop();
    await rm(home, { recursive: true, force: true });
  };
}
