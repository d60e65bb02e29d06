import { signal } from "@preact/signals";
import pLimit from "p-limit";
import type { ConversationClient, Document } from "../../client/index.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { formatBytes } from "../text/format.js";
import { messageOf, unlessMissing } from "./errors.js";
import { connect } from "./session.js";

/** Browsers open six connections to a server; the rest are for events and audio. */
const CONCURRENT_UPLOADS = 2;

export interface Upload {
  file: File;
  /** From 0 to 1. At 1 the server is reading the file. */
  sent: number;
  refusal?: string;
}

/** A conversation's documents, and the files on their way to it. */
export class DocumentList {
  readonly all = signal<Document[]>([]);
  readonly uploads = signal<Upload[]>([]);
  readonly #limit = pLimit(CONCURRENT_UPLOADS);

  constructor(private readonly client: ConversationClient) {}

  async refresh(): Promise<void> {
    this.all.value = (await unlessMissing(this.client.documents())) ?? [];
  }

  /** Resolves to whether the file was read. A refused one stays among the uploads, with the reason. */
  async add(file: File): Promise<boolean> {
    this.uploads.value = [...this.uploads.value, { file, sent: 0 }];
    try {
      const added = await this.#limit(() => this.#upload(file));
      this.all.value = [...this.all.value.filter(({ id }) => id !== added.id), added];
      this.dismiss(file);
      return true;
    } catch (error) {
      this.#update(file, { refusal: messageOf(error) });
      // It may have been listed while it was being read.
      await this.refresh().catch(() => {});
      return false;
    }
  }

  dismiss(file: File): void {
    this.uploads.value = this.uploads.value.filter((upload) => upload.file !== file);
  }

  async remove({ id }: Document): Promise<void> {
    await this.client.deleteDocument(id);
    await this.refresh();
  }

  async #upload(file: File): Promise<Document> {
    if (file.size > LIMITS.documentBytes) {
      throw new Error(`It is over ${formatBytes(LIMITS.documentBytes)}: split it into smaller files.`);
    }
    const { user, topic } = this.client.name;
    const reporting = connect(fetchWithProgress((sent) => this.#update(file, { sent })));
    return reporting.conversation(user, topic).addDocument(file.name, file);
  }

  #update(file: File, change: Partial<Upload>): void {
    this.uploads.value = this.uploads.value.map((upload) =>
      upload.file === file ? { ...upload, ...change } : upload,
    );
  }
}

/** A `fetch` for one file that reports how much of it has been sent, which only XMLHttpRequest can tell. */
function fetchWithProgress(onProgress: (fraction: number) => void): typeof fetch {
  return (url, options = {}) => {
    const { method = "POST", headers, body } = options;
    if (!(body instanceof Blob)) return fetch(url, options);
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open(method, String(url));
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
      request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = () => reject(new TypeError("The upload was cut off."));
      request.send(body);
    });
  };
}
