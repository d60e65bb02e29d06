import { randomBytes, randomUUID } from "node:crypto";
import { buildIndex } from "../../activities/documents/indexing.js";
import {
  type EvidenceRequest,
  type EvidenceTools,
  gatherEvidence,
} from "../../activities/researcher/evidence/gather.js";
import type { PassageDraft } from "../../lib/documents/passages.js";
import { NO_CROSS_ENCODERS } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { Database } from "../../lib/store/database.js";
import { migrate } from "../../lib/store/migrate.js";
import { saveIndex } from "../../lib/store/passages.js";
import { detectLanguage } from "../../lib/text/language.js";
import { freshDatabase } from "./services.js";

/** Indexed documents in a database of their own, with no workflow in between. */
export class Library {
  private constructor(
    readonly database: Database,
    private readonly drop: () => Promise<void>,
  ) {}

  static async open() {
    const { url, drop } = await freshDatabase();
    const database = new Database({ url });
    await migrate(database);
    return new Library(database, drop);
  }

  async conversation() {
    const id = randomUUID();
    await this.database.rows(
      `INSERT INTO conversations (id, key, user_key, topic_key, user_name, topic_name)
       VALUES ($1, $2, 'ada', $2, 'Ada', $2)`,
      [id, id],
    );
    return id;
  }

  /** A document's row, with no passages yet. */
  async document(conversationId: string, name: string) {
    const id = randomUUID();
    await this.database.rows(
      "INSERT INTO documents (id, conversation_id, name, sha256, bytes, status) VALUES ($1, $2, $3, $4, 1, 'ready')",
      [id, conversationId, name, randomBytes(32)],
    );
    return id;
  }

  async add(conversationId: string, title: string, texts: readonly (string | PassageDraft)[]) {
    const documentId = await this.document(conversationId, title);
    const passages = texts.map((text) => (typeof text === "string" ? { text } : text));
    await this.index({ conversationId, documentId, title, passages });
    return documentId;
  }

  async index(document: Parameters<typeof buildIndex>[0]): Promise<void> {
    const index = await buildIndex(document);
    await this.database.transaction((sql) => saveIndex(sql, document, index));
  }

  gather(request: Partial<EvidenceRequest> & { question: string }, tools: Partial<EvidenceTools> = {}) {
    return gatherEvidence(
      { database: this.database, embedder: null, crossEncoders: NO_CROSS_ENCODERS, ...tools },
      {
        conversationId: null,
        queries: [request.question],
        language: detectLanguage(request.question),
        pages: [],
        extra: [],
        limit: 8,
        signal: new AbortController().signal,
        ...request,
      },
    );
  }

  async close() {
    await this.database.close();
    await this.drop();
  }
}
