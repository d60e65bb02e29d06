import { randomInt } from "node:crypto";
import { createServer } from "node:net";

export const LOOPBACK = "127.0.0.1";

// Below the range that systems lend to outgoing connections, so a port stays free during a restart.
const SPARE_PORTS = [20_000, 32_768] as const;

/** The first of `preferred` that is free, else another port that is. */
export async function freePort(...preferred: number[]): Promise<number> {
  for (const port of preferred) if (await isFree(port)) return port;
  let port = randomInt(...SPARE_PORTS);
  while (!(await isFree(port))) port = randomInt(...SPARE_PORTS);
  return port;
}

async function isFree(port: number): Promise<boolean> {
  if (!(await canListen(LOOPBACK, port))) return false;
  // macOS lets a loopback listener hide another program that listens on every address.
  return process.platform !== "darwin" || canListen("0.0.0.0", port);
}

function canListen(host: string, port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy());
    server.once("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(false) : reject(error),
    );
    server.listen(port, host, () => server.close(() => resolve(true)));
  });
}
