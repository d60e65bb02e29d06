import express, { Router } from "express";
import { builtFile } from "../lib/package.js";

const PAGE = `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Soundcheck API</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="/docs/swagger-ui.css" />
  <main></main>
  <script src="/docs/swagger-ui-bundle.js"></script>
  <script src="/docs/start.js"></script>
</html>`;

// A file of its own, since the content security policy runs no inline script. The validator is a third party's.
const START = `SwaggerUIBundle({
  url: "/openapi.json",
  domNode: document.querySelector("main"),
  deepLinking: true,
  validatorUrl: null,
});`;

/** `/docs`: Swagger UI on `/openapi.json`, from files that the build copies. */
export function apiReference(): Router {
  return Router()
    .get("/docs", (_request, response) => response.type("html").send(PAGE))
    .get("/docs/start.js", (_request, response) => response.type("js").send(START))
    .use("/docs", express.static(builtFile("web/docs/"), { index: false }));
}
