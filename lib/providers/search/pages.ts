import { domainToASCII } from "node:url";
import type { SearchRequest, WebPage } from "./search.js";

/** A result as a vendor gave it. */
export interface FoundPage {
  title?: string | null;
  url?: string | null;
  text?: string | null;
  date?: string | null;
}

type DomainFilters = Pick<SearchRequest, "includeDomains" | "excludeDomains">;

export const PAGE_CHARACTERS = 60_000;
const TITLE_CHARACTERS = 300;
const URL_CHARACTERS = 2_000;

/** The results that may be shown and cited, each once. Vendors' own domain filters are only hints. */
export function usablePages(found: readonly FoundPage[], filters: DomainFilters): WebPage[] {
  const pages = new Map<string, WebPage>();
  for (const result of found) {
    const url = webAddress(result.url ?? "");
    const text = clip(result.text?.trim() ?? "", PAGE_CHARACTERS);
    if (!url || !text || pages.has(url.href) || !isAllowed(url.hostname, filters)) continue;
    const title = clip(result.title?.replace(/\s+/g, " ").trim() || url.hostname, TITLE_CHARACTERS);
    const publishedAt = dayOf(result.date ?? "");
    pages.set(url.href, { title, url: url.href, text, ...(publishedAt && { publishedAt }) });
  }
  return [...pages.values()];
}

/** At most `length` UTF-16 units, never half a character. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

function webAddress(text: string): URL | undefined {
  if (text.length > URL_CHARACTERS || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  // A user name makes https://bank.example@evil.example read as the bank.
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

function isAllowed(hostname: string, { includeDomains = [], excludeDomains = [] }: DomainFilters): boolean {
  const host = `.${hostname.replace(/\.$/, "")}`;
  const covers = (domain: string): boolean => host.endsWith(`.${domainToASCII(domain)}`);
  return !excludeDomains.some(covers) && (includeDomains.length === 0 || includeDomains.some(covers));
}

function dayOf(date: string): string | undefined {
  // A date with no zone would be read as local time, and could slip by a day.
  const day =
    /^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? /\b\d\d? [A-Z][a-z]{2} \d{4}\b/.exec(date)?.[0].concat(" UTC");
  const time = Date.parse(day ?? "");
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}
