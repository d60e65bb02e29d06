import type { ProviderInfo } from "../../contract/status.js";

export interface Embedder {
  readonly info: ProviderInfo;
  /** Names the vector space. Vectors with different ids are never compared. */
  readonly id: string;
  /** One unit-length vector a text. */
  embed(texts: readonly string[], purpose: "query" | "passage", signal: AbortSignal): Promise<Float32Array[]>;
}
