import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { usablePages } from "../../../lib/providers/search/pages.js";
import { withoutHtml } from "../../../lib/providers/search/snippets.js";
import { apiUrl } from "../../../lib/providers/search/wikipedia.js";
import { createSearch } from "../../../worker/providers/search.js";

const passes = (url: string, filters = {}) => usablePages([{ url, text: "text" }], filters).length === 1;

test("a domain covers itself and its subdomains, and no look-alike", () => {
  const covers = (domain: string) => {
    for (const [url, covered] of [
      [`https://${domain}/`, true],
      [`http://WWW.${domain}.:8080/a`, true],
      [`https://not${domain}/`, false],
      [`https://${domain}.other.example/${domain}`, false],
    ] as const) {
      expect(passes(url, { includeDomains: [domain] })).toBe(covered);
      expect(passes(url, { excludeDomains: [domain] })).toBe(!covered);
    }
  };
  fc.assert(fc.property(fc.stringMatching(/^[a-z]{1,8}\.(com|co\.uk)$/), covers), { seed: 1 });
  expect(passes("https://bücher.example/", { includeDomains: ["bücher.example"] })).toBe(true);
});

test.each([
  "javascript:alert(1)",
  "file:///notes",
  "data:text/html,x",
  "/path",
  "https://bank.example@evil.example/",
])("%s is no source", (url) => expect(passes(url)).toBe(false));

test.each([
  ["Tue, 03 Mar 2026 23:30:00 GMT", "2026-03-03"],
  ["2026-03-03T00:00:00", "2026-03-03"],
  ["2026-13-45", undefined],
  ["3 days ago", undefined],
])("the date %s", (date, day) => {
  expect(usablePages([{ url: "https://a.example", text: "text", date }], {})[0].publishedAt).toBe(day);
});

test.each([
  ["<b>Iron</b> &amp; steel<script>alert(1)</script>", "Iron & steel"],
  ["one<br>two", "one\ntwo"],
  ["List<String> where a<b and c>d, it&#39;s text", "List<String> where a<b and c>d, it's text"],
])("the snippet %s", (text, plain) => expect(withoutHtml({ text }).text).toBe(plain));

test.each([
  [undefined, "vi", "https://vi.wikipedia.org/w/api.php"],
  [undefined, "pt-BR", "https://pt.wikipedia.org/w/api.php"],
  [undefined, "nb", "https://no.wikipedia.org/w/api.php"],
  [undefined, "evil.example/", "https://en.wikipedia.org/w/api.php"],
  ["http://wiki.example/", "de", "http://wiki.example/w/api.php"],
  ["http://wiki.example/w/api.php", "de", "http://wiki.example/w/api.php"],
])("Wikipedia at %s in %s", (base, language, url) => expect(apiUrl(base, language).href).toBe(url));

test.each([
  [{}, "wikipedia"],
  [{ SEARXNG_URL: "http://127.0.0.1:1" }, "searxng"],
  [{ SEARXNG_URL: "http://127.0.0.1:1", TAVILY_API_KEY: "k" }, "tavily"],
  [{ TAVILY_API_KEY: "k", SEARCH_PROVIDER: "none" }, undefined],
])("the search for %o", async (env, name) => {
  expect((await createSearch(parseSettings(env)))?.info.name).toBe(name);
});
