import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector, type Dispatcher } from "undici";

/** All public IPv6 is in here. Outside it are forms that can wrap a private IPv4 address. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const USUAL_PORTS: Record<string, string> = { "http:": "80", "https:": "443" };

export class PrivateAddressError extends Error {
  override readonly name = "PrivateAddressError";

  constructor(host: string) {
    super(`${host} is not a public address. To reach it, list it in FETCH_ALLOW_HOSTS.`);
  }
}

export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/**
 * Connects only to public addresses, and to `allowedHosts` (each `host` or `host:port`). Every connection is
 * checked as it is made, so neither a redirect nor a name that resolves differently next time gets past it.
 */
export function guardedAgent(allowedHosts: readonly string[]): Dispatcher {
  const connectFreely = buildConnector({});
  const connectIfPublic = buildConnector({ lookup: lookUpPublic });
  return new Agent({
    connect(target, done) {
      if (isAllowed(target, allowedHosts)) connectFreely(target, done);
      // An address in figures is never looked up.
      else if (isIP(target.hostname) && !isPublicAddress(target.hostname))
        done(new PrivateAddressError(bracketed(target.hostname)), null);
      else connectIfPublic(target, done);
    },
  });
}

/** What `guardedAgent` would say of an address now, with no connection made. For telling a user early. */
export function refusalOf(
  { hostname: host, port, protocol }: URL,
  allowedHosts: readonly string[],
): Promise<PrivateAddressError | null> {
  const hostname = host.replace(/^\[|\]$/g, "");
  return new Promise((resolve) => {
    if (isAllowed({ hostname, port, protocol }, allowedHosts)) return resolve(null);
    lookUpPublic(hostname, { all: true }, (error) =>
      resolve(error instanceof PrivateAddressError ? error : null),
    );
  });
}

function isAllowed(
  { hostname, port, protocol }: Pick<URL, "hostname" | "port" | "protocol">,
  allowedHosts: readonly string[],
): boolean {
  const host = bracketed(hostname);
  return [host, `${host}:${port || USUAL_PORTS[protocol]}`].some((name) => allowedHosts.includes(name));
}

function bracketed(hostname: string): string {
  return isIP(hostname) === 6 ? `[${hostname}]` : hostname;
}

const lookUpPublic: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, []);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    if (addresses.every(isPublicAddress)) done(null, found, family);
    else done(new PrivateAddressError(hostname), []);
  });
};
