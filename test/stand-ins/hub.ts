import { createHash } from "node:crypto";
import { type StandIn, startStandIn } from "./server.js";

const RESOLVE = /^\/([^/]+\/[^/]+)\/resolve\/main\/(.+)$/;

/** Hugging Face, holding `files` by `owner/model/path`. As there, a file redirects to storage. */
export function startHub(files: Record<string, Buffer>): Promise<StandIn> {
  return startStandIn(({ path, headers }, response) => {
    const [, model, name] = RESOLVE.exec(path) ?? [];
    const file = files[model ? `${model}/${name}` : path.replace("/storage/", "")];
    if (!file) return response.writeHead(404).end();
    if (model) {
      const location = `http://${headers.host}/storage/${model}/${name}`;
      const sha256 = createHash("sha256").update(file).digest("hex");
      return response
        .writeHead(302, { location, "x-linked-size": file.length, "x-linked-etag": `"${sha256}"` })
        .end();
    }
    const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
    response.writeHead(from ? 206 : 200, { "content-length": file.length - from }).end(file.subarray(from));
  });
}
