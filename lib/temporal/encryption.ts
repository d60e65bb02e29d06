import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import type { DataConverter, Payload, PayloadCodec } from "@temporalio/common";
import { z } from "zod";
import type { Settings } from "../config/settings.js";
import { builtFile } from "../package.js";

const CIPHER = "aes-256-gcm";
const ENCODING = "binary/encrypted";
const KEY_ID = "encryption-key-id";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/** A payload as Temporal's Web UI and command write it in JSON. */
export const jsonPayloadSchema = z.object({
  metadata: z.record(z.string(), z.base64()).nullish(),
  data: z.base64().nullish(),
});
type JsonPayload = z.infer<typeof jsonPayloadSchema>;

export class UnknownKeyError extends Error {
  override readonly name = "UnknownKeyError";
}

/** The first key encrypts, and each decrypts what names its id. Plain payloads pass, and with no key all do. */
export class EncryptionCodec implements PayloadCodec {
  readonly #keys: Map<string, Buffer>;

  constructor(keys: readonly Buffer[]) {
    this.#keys = new Map(
      keys.map((key) => [createHash("sha256").update(key).digest("hex").slice(0, 12), key]),
    );
  }

  async encode(payloads: Payload[]): Promise<Payload[]> {
    const [current] = this.#keys;
    return current ? payloads.map((payload) => encrypt(payload, ...current)) : payloads;
  }

  async decode(payloads: Payload[]): Promise<Payload[]> {
    return payloads.map((payload) => {
      const [encoding, id] = ["encoding", KEY_ID].map((name) =>
        String(Buffer.from(payload.metadata?.[name] ?? [])),
      );
      if (encoding !== ENCODING || !id) return payload;
      const key = this.#keys.get(id);
      if (key) return decrypt(payload, key);
      throw new UnknownKeyError(
        `This was encrypted with a key (id ${id.slice(0, 12)}) that TEMPORAL_PAYLOAD_KEY lacks.`,
      );
    });
  }
}

/** For every client and worker. Without a key it still tells when one is missing. */
export function dataConverterOf({ TEMPORAL_PAYLOAD_KEY: keys }: Settings): DataConverter {
  return {
    payloadCodecs: [new EncryptionCodec(keys)],
    ...(keys.length > 0 && { failureConverterPath: builtFile("workflows/failure-converter.js") }),
  };
}

export function payloadToJson({ metadata, data }: Payload): JsonPayload {
  const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  const entries = Object.entries(metadata ?? {}).map(([name, bytes]) => [name, base64(bytes)]);
  return { metadata: Object.fromEntries(entries), data: base64(data ?? new Uint8Array()) };
}

export function payloadFromJson({ metadata, data }: JsonPayload): Payload {
  const entries = Object.entries(metadata ?? {}).map(([name, text]) => [name, Buffer.from(text, "base64")]);
  return { metadata: Object.fromEntries(entries), data: Buffer.from(data ?? "", "base64") };
}

function encrypt(payload: Payload, id: string, key: Buffer): Payload {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const sealed = [cipher.update(JSON.stringify(payloadToJson(payload))), cipher.final()];
  return {
    metadata: { encoding: Buffer.from(ENCODING), [KEY_ID]: Buffer.from(id) },
    data: Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]),
  };
}

/** A damaged payload stays as it is. No converter reads it, and as a signal it is refused and stops nothing. */
function decrypt(payload: Payload, key: Buffer): Payload {
  const data = Buffer.from(payload.data ?? []);
  try {
    const decipher = createDecipheriv(CIPHER, key, data.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(data.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const plain = Buffer.concat([decipher.update(data.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return payloadFromJson(JSON.parse(String(plain)));
  } catch {
    return payload;
  }
}
