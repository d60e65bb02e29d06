import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer, request } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { onTestFinished } from "vitest";

/** A proxy, the only one to know the names in `.test`: each is loopback. It refuses any other host. */
export async function startProxy() {
  const hosts = new Set<string>();
  function portOf({ hostname, port }: URL) {
    hosts.add(hostname);
    return hostname.endsWith(".test") ? Number(port) : null;
  }
  const server = createHttpServer((incoming, response) => {
    const url = new URL(incoming.url);
    const port = portOf(url);
    if (!port) return response.writeHead(403).end();
    const { method, headers } = incoming;
    const onward = request({ host: "127.0.0.1", port, path: url.pathname + url.search, method, headers });
    incoming
      .pipe(onward)
      .on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
  }).on("connect", ({ url }, socket: Socket) => {
    const port = portOf(new URL(`http://${url}`));
    if (!port) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, port);
  });
  return { hosts, url: `http://127.0.0.1:${await listenForThisTest(server)}` };
}

/** The Postgres at `url` as a host of them serves it: by TLS alone, under a private authority, as `localhost`. */
export async function startTlsPostgres(url: string, folder: string) {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "authority.pem")];
  const make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost";
  execFileSync("openssl", [...make.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const front = new URL(url);
  const port = Number(front.port);
  const server = createServer((socket) =>
    socket.once("data", (opening) => {
      const asksForTls = opening.length === 8;
      if (!asksForTls) return socket.destroy();
      socket.write("S");
      splice(
        new TLSSocket(socket, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) }),
        port,
      );
    }),
  );
  front.port = String(await listenForThisTest(server));
  return { url: front.href, authority: cert };
}

function splice(socket: Socket, port: number) {
  const onward = connect(port, "127.0.0.1");
  const close = () => [socket, onward].map((end) => end.destroy());
  for (const end of [socket, onward]) end.on("error", close).on("close", close);
  socket.pipe(onward).pipe(socket);
}

async function listenForThisTest(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}
