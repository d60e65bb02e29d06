import { type Handler, startStandIn } from "./server.js";

/** A web site whose pages a test sets, by path. A string is served as HTML. */
export async function startSite() {
  const pages: Record<string, string | Handler> = {};
  const server = await startStandIn((call, response) => {
    const page = pages[call.path];
    if (page === undefined) return response.writeHead(404).end();
    return (typeof page === "string" ? serving("text/html; charset=utf-8", page) : page)(call, response);
  });
  return { ...server, pages, host: new URL(server.url).host };
}

export type Site = Awaited<ReturnType<typeof startSite>>;

export function serving(type: string, body: string | Uint8Array, headers = {}): Handler {
  return (_call, response) => response.writeHead(200, { "content-type": type, ...headers }).end(body);
}

export function redirectTo(location: string): Handler {
  return (_call, response) => response.writeHead(302, { location }).end();
}

/** An article amid what a news site puts around one. */
export function newsPage(body: string, head = "") {
  return `<!doctype html><html><head><title>Ferry fares</title>${head}</head><body>
    <header><a href="/">The Larkmouth Post</a><ul class="menu"><li><a href="/sport">Sport</a></ul></header>
    <div class="cookie-banner"><p>We use cookies to improve your visit.</p></div>
    <main><article><h1>Ferry fares</h1>${body}</article></main>
    <aside><h2>Most read</h2><p>Ten ways to cook mackerel</p></aside>
    <footer><p>All rights reserved.</p></footer></body></html>`;
}
