import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { createFetcher } from "../../../lib/documents/addresses/fetch.js";
import { isPublicAddress } from "../../../lib/documents/addresses/guard.js";
import { type Handler, hang, resetConnection } from "../../stand-ins/server.js";
import { redirectTo, serving, startSite } from "../../stand-ins/site.js";

const [site, inner] = [await startSite(), await startSite()];
const innerPort = new URL(inner.url).port;
const { signal } = new AbortController();
const fetchPage = (allowed: string[], url: string, seconds = 20) =>
  createFetcher(allowed, { seconds, bytes: 2 ** 20 })(url, signal);

beforeEach(() => inner.reset());
afterAll(() => Promise.all([site.close(), inner.close()]));

// The rule alone: nothing is connected to.
describe("a public address", () => {
  test.each(["1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:1.1.1.1"])(
    "is %s",
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  test.each([
    "::",
    "::1",
    "fe80::1",
    "fe80::1%eth0",
    "fd00::1",
    "ff02::1",
    "255.255.255.255",
    "2130706433",
    "host",
    "",
  ])("is not %s", (address) => expect(isPublicAddress(address)).toBe(false));

  test("is none in a private range, however IPv6 wraps it", () => {
    const ranges = fc.constantFrom(
      [0, 1],
      [10, 200],
      [127, 0],
      [100, 64],
      [169, 254],
      [172, 31],
      [192, 168],
      [224, 0],
    );
    const property = fc.property(ranges, fc.nat(255), fc.nat(255), ([a, b], c, d) => {
      const hex = `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
      const forms = [
        `${a}.${b}.${c}.${d}`,
        `::ffff:${a}.${b}.${c}.${d}`,
        `::ffff:${hex}`,
        `::${hex}`,
        `64:ff9b::${hex}`,
        `2002:${hex}::`,
      ];
      expect(forms.filter(isPublicAddress)).toEqual([]);
    });
    fc.assert(property);
  });
});

describe("a private host", () => {
  inner.pages["/"] = "secret";

  test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])(
    "written as %s is not reached, directly or by a redirect",
    async (host) => {
      const url = `http://${host}:${innerPort}/`;
      site.pages["/away"] = redirectTo(url);
      await expect(fetchPage([], url)).rejects.toThrow(/not a public address.*FETCH_ALLOW_HOSTS/);
      await expect(fetchPage([site.host], `${site.url}/away`)).rejects.toThrow("not a public address");
      expect(inner.calls).toEqual([]);
    },
  );

  test("is reached once the setting lists it", async () => {
    const allowed = parseSettings({ FETCH_ALLOW_HOSTS: `${site.host}, LocalHost` }).FETCH_ALLOW_HOSTS;
    site.pages["/away"] = redirectTo(`http://localhost:${innerPort}/`);
    expect(String((await fetchPage(allowed, `${site.url}/away`)).bytes)).toBe("secret");
    expect(() => parseSettings({ FETCH_ALLOW_HOSTS: "http://wiki/" })).toThrow("must list hosts");
  });
});

test.each<[string, Handler, RegExp]>([
  [
    "is not there",
    (_call, response) => response.writeHead(404).end("Not found"),
    /answered 404. Check the address/,
  ],
  [
    "turns robots away",
    (_call, response) => response.writeHead(403).end(),
    /answered 403. Save it from your browser/,
  ],
  ["is down", (_call, response) => response.writeHead(503).end(), /answered 503. Try again/],
  ["hangs up", resetConnection, /cannot be fetched/],
  ["goes round in circles", redirectTo("/bad"), /redirect count exceeded/],
  ["redirects to a file", redirectTo("file:///no/such/file"), /cannot be fetched/],
  [
    "announces too much",
    (_call, response) => response.writeHead(200, { "content-length": 2 ** 30 }).write("a"),
    /over 1 MB/,
  ],
  [
    "unpacks to too much",
    serving("text/plain", gzipSync(Buffer.alloc(2 ** 22)), { "content-encoding": "gzip" }),
    /over 1 MB/,
  ],
])("an address that %s is refused with the cause", async (_name, handler, reason) => {
  site.pages["/bad"] = handler;
  await expect(fetchPage([site.host], `${site.url}/bad`)).rejects.toMatchObject({
    name: "UnreadableFileError",
    message: expect.stringMatching(reason),
  });
});

test.each<Handler>([hang, (_call, response) => response.write("begun")])(
  "one that stalls is given up",
  async (handler) => {
    site.pages["/slow"] = handler;
    await expect(fetchPage([site.host], `${site.url}/slow`, 0.2)).rejects.toThrow("took over 0.2 s");
  },
);

test.each([
  ["/files/Gr%C3%B6%C3%9Fe.pdf?v=2", {}, "Größe.pdf"],
  ["/100%/", {}, "100%"],
  ["/get", { "content-disposition": "attachment; filename=a.pdf; filename*=UTF-8''%E2%82%AC.pdf" }, "€.pdf"],
])("the file at %s is named", async (path, headers, name) => {
  site.pages[path.split("?")[0]] = serving("nonsense", "text", headers);
  expect(await fetchPage([site.host], site.url + path)).toMatchObject({ name });
});
