import cors from "cors";
import type { Request, RequestHandler } from "express";
import type { Settings } from "../../lib/config/settings.js";

/** Whether a request comes from a page that the operator trusts. Temporal's Web UI may call the codec alone. */
export function isFromTrustedPage(
  { CORS_ORIGINS, TEMPORAL_UI_URL }: Settings,
  { headers, path }: Request,
): boolean {
  const isCodec = /^(\/v1)?\/codec\//.test(path);
  const origins =
    isCodec && TEMPORAL_UI_URL ? [...CORS_ORIGINS, new URL(TEMPORAL_UI_URL).origin] : CORS_ORIGINS;
  return origins.includes(headers.origin ?? "");
}

export function corsHeaders(settings: Settings): RequestHandler {
  const allow = cors({
    origin: true,
    exposedHeaders: ["location", "retry-after", "etag", "content-range", "content-disposition"],
    maxAge: 600,
  });
  return (request, response, next) => {
    response.vary("origin");
    return isFromTrustedPage(settings, request) ? allow(request, response, next) : next();
  };
}
