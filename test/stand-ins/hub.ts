import { createHash } from "node:crypto";
import { type StandIn, startStandIn } from "./server.js";

const RESOLVE = /^\/([^/]+\/[^/]+)\/resolve\/([^/]+)\/(.+)$/;

/** Hugging Face, holding `files` by `owner/model[@revision]/path`. As there, a file redirects to storage. */
export function startHub(files: Record<string, Buffer>): Promise<StandIn> {
  return startStandIn(({ path, headers }, response) => {
    const [, model, revision, name] = RESOLVE.exec(path) ?? [];
    const key = model
      ? `${model}${revision === "main" ? "" : `@${revision}`}/${name}`
      : path.replace("/storage/", "");
    const file = files[key];
    if (!file) return response.writeHead(404).end();
    if (model) {
      const location = `http://${headers.host}/storage/${key}`;
      const sha256 = createHash("sha256").update(file).digest("hex");
      return response
        .writeHead(302, { location, "x-linked-size": file.length, "x-linked-etag": `"${sha256}"` })
        .end();
    }
    const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
    response.writeHead(from ? 206 : 200, { "content-length": file.length - from }).end(file.subarray(from));
  });
}
