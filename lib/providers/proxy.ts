import { type Agent, type Dispatcher, EnvHttpProxyAgent, setGlobalDispatcher } from "undici";

const LOOPBACK = "localhost,127.0.0.1,[::1]";

/** Connects through `https_proxy` or `http_proxy`, except to loopback and to the hosts in `no_proxy`. */
export function proxiedAgent(options: Agent.Options = {}): Dispatcher {
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: withScheme(variable("http_proxy")),
    httpsProxy: withScheme(variable("https_proxy")),
    noProxy: directHosts(),
  });
}

/** Makes `fetch` honour the proxy, which Node's does not. Libraries that do honour it are kept off loopback. */
export function useProxy(): void {
  const direct = directHosts();
  Object.assign(process.env, { no_proxy: direct, NO_PROXY: direct });
  try {
    setGlobalDispatcher(proxiedAgent());
  } catch {
    // The library's own error would show the address, and any password in it.
    throw new Error("https_proxy and http_proxy must be addresses, such as http://proxy.example:3128.");
  }
}

function directHosts(): string {
  const given = variable("no_proxy");
  return given === "*" ? given : [given, LOOPBACK].filter(Boolean).join(",");
}

function variable(name: string): string {
  return process.env[name] || process.env[name.toUpperCase()] || "";
}

/** curl takes a bare host and port, so people write one. */
function withScheme(proxy: string): string {
  return proxy && !proxy.includes("://") ? `http://${proxy}` : proxy;
}
