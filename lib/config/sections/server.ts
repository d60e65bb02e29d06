import { z } from "zod";
import { apiKey, encryptionKeys, hosts, httpUrl, origins, text, wholeNumber } from "../fields.js";

export const serverFields = {
  HOST: z.string().default("127.0.0.1"),
  PORT: wholeNumber(8787, 0, 65_535),
  SOUNDCHECK_HOME: text,
  SOUNDCHECK_URL: httpUrl,
  SOUNDCHECK_TOKEN: apiKey,
  /** Clients give a tool call 60 s. */
  MCP_WAIT_SECONDS: wholeNumber(45, 1, 86_400),
  PUBLIC_URL: httpUrl,
  FETCH_ALLOW_HOSTS: hosts,
  CORS_ORIGINS: origins,
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host:5432/database")
    .optional(),
  DATABASE_POOL_SIZE: wholeNumber(10, 2, 1_000),
  TEMPORAL_ADDRESS: z
    .string()
    .regex(/^[^\s/]+$/, "must be a host and port, such as localhost:7233")
    .optional(),
  TEMPORAL_NAMESPACE: z.string().default("default"),
  TEMPORAL_TASK_QUEUE: z.string().default("soundcheck"),
  TEMPORAL_API_KEY: apiKey,
  TEMPORAL_TLS: z.stringbool({ error: "must be true or false" }).optional(),
  TEMPORAL_TLS_CA_FILE: text,
  TEMPORAL_TLS_CERT_FILE: text,
  TEMPORAL_TLS_KEY_FILE: text,
  TEMPORAL_PAYLOAD_KEY: encryptionKeys,
  TEMPORAL_UI_URL: httpUrl,
  TEMPORAL_RETENTION_DAYS: wholeNumber(90, 1, 36_500),
  AUDIO_RETENTION_DAYS: wholeNumber(0, 0, 36_500),
  WORKER_CACHED_WORKFLOWS: wholeNumber(600, 2, 100_000),
  DRAIN_SECONDS: wholeNumber(20, 0, 3_600),
  WORKER_METRICS_PORT: wholeNumber(0, 0, 65_535),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).optional(),
};
