import type { SearchOptions } from "../../contract/requests.js";
import type { ProviderInfo } from "../../contract/status.js";

export interface SearchRequest extends Omit<SearchOptions, "scope"> {
  query: string;
  /** Such as `en`. */
  language: string;
  signal: AbortSignal;
}

export interface WebPage {
  title: string;
  /** Always http or https. */
  url: string;
  /** Plain text. */
  text: string;
  /** YYYY-MM-DD. */
  publishedAt?: string;
}

export interface Search {
  readonly info: ProviderInfo;
  /** How many requests it takes at once, if it has a limit of its own. */
  readonly concurrency?: number;
  /** Whether it allows so few requests that a round should send only its best queries. */
  readonly isScarce?: boolean;
  /** Best first. No results is an empty list; a failed search throws. */
  search(request: SearchRequest): Promise<WebPage[]>;
}
