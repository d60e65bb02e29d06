import { signal } from "@preact/signals";
import pLimit from "p-limit";
import type { ConversationClient, Document } from "../../client/index.js";
import { LIMITS } from "../../lib/contract/limits.js";
import { conversationKey } from "../../lib/contract/names.js";
import { formatBytes } from "../text/format.js";
import { saveFile, showPdf } from "../ui/save-file.js";
import { messageOf, unlessMissing } from "./errors.js";
import { connect, tokenUser } from "./session.js";

/** Browsers open six connections to a server; the rest are for events and audio. */
const CONCURRENT_UPLOADS = 2;

export interface Upload {
  file: File;
  /** From 0 to 1. At 1 the server is reading the file. */
  sent: number;
  refusal?: string;
  /** Set once it has been added beside an older file of the same name. */
  addedBeside?: Document;
}

const lists = new Map<string, DocumentList>();

/** Uploads go on when their topic is left, so a list that has any is taken up again. */
export function documentsOf(client: ConversationClient): DocumentList {
  const key = `${tokenUser.value} ${conversationKey(client.name)}`;
  const left = lists.get(key);
  const list = left?.uploads.value.length ? left : new DocumentList(client);
  lists.set(key, list);
  return list;
}

/** A conversation's documents, and the files on their way to it. */
export class DocumentList {
  readonly all = signal<Document[]>([]);
  readonly uploads = signal<Upload[]>([]);
  readonly #underWay = new Map<Promise<boolean>, File>();
  readonly #limit = pLimit(CONCURRENT_UPLOADS);

  constructor(private readonly client: ConversationClient) {}

  async refresh(): Promise<void> {
    this.all.value = (await unlessMissing(this.client.documents())) ?? [];
  }

  /** Resolves to whether the file was read. A refused one stays among the uploads, with the reason. */
  add(file: File, inPlaceOf?: string): Promise<boolean> {
    const adding = this.#add(file, inPlaceOf).finally(() => this.#underWay.delete(adding));
    this.#underWay.set(adding, file);
    // Leaving the page would cut the upload off, so the browser asks first.
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    void adding.then(() => window.removeEventListener("beforeunload", warn));
    return adding;
  }

  /** Resolves once the files that are on their way at this moment have been read. Rejects if one is refused. */
  async uploaded(): Promise<void> {
    const refused = await Promise.all(
      [...this.#underWay].map(async ([adding, file]) => ((await adding) ? [] : [file.name])),
    );
    const [name] = refused.flat();
    if (name) throw new Error(`This waited for ${name}, which was not added.`);
  }

  async addAddress(url: string): Promise<void> {
    await this.client.addAddress(url).finally(() => this.refresh());
  }

  async readAgain({ id }: Document): Promise<void> {
    this.all.value = this.all.value.map((other) =>
      other.id === id ? { ...other, status: "pending" } : other,
    );
    await this.client.readDocumentAgain(id).finally(() => this.refresh());
  }

  /** A PDF opens in a tab, at `page`. Any other file is saved, since it could be a page that runs as ours. */
  async open({ id, name, fileType }: Document, page = 1): Promise<void> {
    const file = this.client.documentFile(id);
    await (fileType === "application/pdf" ? showPdf(name, file, page) : saveFile(name, await file));
  }

  dismiss(file: File): void {
    this.uploads.value = this.uploads.value.filter((upload) => upload.file !== file);
  }

  async remove({ id }: Document): Promise<void> {
    await this.client.deleteDocument(id);
    await this.refresh();
  }

  async #add(file: File, inPlaceOf: string | undefined): Promise<boolean> {
    this.dismiss(file);
    this.uploads.value = [...this.uploads.value, { file, sent: 0 }];
    try {
      const added = await this.#limit(() => this.#upload(file, inPlaceOf));
      if (added.nameTakenBy && !inPlaceOf) this.#update(file, { addedBeside: added });
      else this.dismiss(file);
      return true;
    } catch (error) {
      this.#update(file, { refusal: messageOf(error) });
      return false;
    } finally {
      await this.refresh().catch(() => {});
    }
  }

  async #upload(file: File, inPlaceOf: string | undefined): Promise<Document> {
    if (file.size > LIMITS.documentBytes) {
      throw new Error(`It is over ${formatBytes(LIMITS.documentBytes)}: split it into smaller files.`);
    }
    const { user, topic } = this.client.name;
    const reporting = connect(fetchWithProgress((sent) => this.#update(file, { sent })));
    const client = reporting.conversation(user, topic);
    return inPlaceOf
      ? client.replaceDocument(inPlaceOf, file, { name: file.name })
      : client.addDocument(file.name, file);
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
