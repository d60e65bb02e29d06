import busboy from "busboy";
import { type Request, type Response, raw } from "express";
import { z } from "zod";
import { HttpProblem } from "./problem.js";

export interface Upload {
  bytes: Buffer;
  /** The file's name, if it came in a form. */
  name?: string;
}

const JSON_BYTES = 2 * 1024 * 1024;
const FORM_OVERHEAD_BYTES = 64 * 1024;

export function parse<Output>(schema: z.ZodType<Output>, input: unknown, subject: string): Output {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const causes = error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join(".") || subject}: ${message}`);
  const tooLong = error.issues.some((issue) => issue.path[0] === "question" && issue.code === "too_big");
  throw new HttpProblem(tooLong ? 413 : 400, `${causes.join("; ").slice(0, 1_000)}.`);
}

/** Whatever its Content-Type says, since `curl -d` calls everything a form. */
export async function readJson(request: Request, response: Response, mayBeEmpty = false): Promise<unknown> {
  const bytes = await readBody(request, response, JSON_BYTES);
  if (bytes.length === 0 && mayBeEmpty) return undefined;
  if (bytes.length === 0) throw new HttpProblem(400, "The body is empty. Send JSON.");
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new HttpProblem(400, "The body is not valid JSON in UTF-8. Check its quotes, commas and encoding.");
  }
}

/** One file: the raw body, or the file of a multipart form. */
export async function readUpload(request: Request, response: Response, mostBytes: number): Promise<Upload> {
  if (!request.is("multipart/form-data")) return { bytes: await readBody(request, response, mostBytes) };
  const files = await filesOfForm(
    request,
    await readBody(request, response, mostBytes + FORM_OVERHEAD_BYTES),
  ).catch(() => {
    throw new HttpProblem(400, "The multipart body is malformed. Send the file as the raw body instead.");
  });
  const [file] = files;
  if (!file || files.length > 1) {
    throw new HttpProblem(400, `The form holds ${files.length} files. Send one file a request.`);
  }
  return file;
}

function readBody(request: Request, response: Response, limit: number): Promise<Buffer> {
  const tooLarge = new HttpProblem(
    413,
    `The body is over ${Math.floor(limit / 1024 / 1024)} MB. Send less at once.`,
  );
  // Refused before it is read; the parser would first wait for the whole of it.
  if (Number(request.headers["content-length"]) > limit) return Promise.reject(tooLarge);
  return new Promise((resolve, reject) => {
    raw({ type: () => true, limit })(request, response, (error?: unknown) => {
      if (error) reject(Object(error).status === 413 ? tooLarge : error);
      else resolve(request.body ?? Buffer.alloc(0));
    });
  });
}

function filesOfForm({ headers }: Request, body: Buffer): Promise<Upload[]> {
  return new Promise((resolve, reject) => {
    const files: Upload[] = [];
    busboy({ headers, defParamCharset: "utf8" })
      .on("file", (_field, stream, { filename }) => {
        const chunks: Buffer[] = [];
        stream.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
        stream.on("end", () => files.push({ bytes: Buffer.concat(chunks), name: filename }));
      })
      .on("error", reject)
      .on("close", () => resolve(files))
      .end(body);
  });
}

/** The `limit` in the query of a list. */
export function limitField(fallback: number, most: number): z.ZodType<number> {
  return z.coerce.number().int().min(1).max(most).default(fallback);
}
