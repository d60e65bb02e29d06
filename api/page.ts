import { fileURLToPath } from "node:url";
import express, { type RequestHandler, Router } from "express";
import helmet from "helmet";
import { builtFile } from "../lib/package.js";

const WEB_FOLDER = builtFile("web/");

export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      "default-src": ["'none'"],
      "script-src": ["'self'"],
      "style-src": ["'self'"],
      "img-src": ["'self'", "data:"],
      "font-src": ["'self'"],
      "connect-src": ["'self'"],
      // A cited PDF opens from memory, in a tab that inherits this policy.
      "object-src": ["blob:"],
      "media-src": ["'self'", "blob:"],
      "worker-src": ["'self'"],
      "manifest-src": ["'self'"],
      "base-uri": ["'none'"],
      "form-action": ["'self'"],
      "frame-ancestors": ["'none'"],
    },
  },
  // Whoever ends TLS in front of the API decides this for their domain.
  strictTransportSecurity: false,
});

/** The web page: at the root, and at each conversation's own address. */
export function webPage(): Router {
  const router = Router();
  // What PDF.js fetches for a file that needs it: character maps, fonts and picture decoders.
  for (const folder of ["cmaps", "standard_fonts", "wasm"]) {
    const path = fileURLToPath(new URL(folder, import.meta.resolve("pdfjs-dist/package.json")));
    router.use(`/assets/pdfjs/${folder}`, express.static(path, { maxAge: "1d" }));
  }
  return router
    .use("/assets", express.static(`${WEB_FOLDER}assets`, { immutable: true, maxAge: "1y" }))
    .get(["/", "/c/:user/:topic"], (_request, response) =>
      response.sendFile("index.html", { root: WEB_FOLDER }),
    );
}
