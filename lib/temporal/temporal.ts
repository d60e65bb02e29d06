import {
  Client,
  Connection,
  isGrpcServiceError,
  ScheduleNotFoundError,
  WorkflowNotFoundError,
} from "@temporalio/client";
import { type TemporalSettings, temporalConnection } from "../config/temporal-connection.js";
import { dataConverterOf } from "./encryption.js";
import { ensureSearchAttributes } from "./search-attributes.js";

const DEADLINE_MS = 3_000;
/** A namespace can gain the search attributes at any time, and lose them with its server's data. */
const ATTRIBUTES_KNOWN_MS = 10_000;
const NOT_FOUND = 5;
/** CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED and UNAVAILABLE. */
const OUTAGE_CODES = [1, 4, 8, 14];

/** A client of Temporal that connects when first used, and again whenever it must. */
export class Temporal {
  readonly client: Client;
  readonly taskQueue: string;
  readonly #uiUrl: string | undefined;
  #attributes = { exist: false, knownUntil: 0 };

  constructor(settings: TemporalSettings) {
    const connection = Connection.lazy({
      ...temporalConnection(settings),
      connectTimeout: DEADLINE_MS,
      channelArgs: {
        // gRPC's own back-off grows to minutes, long after the server is back.
        "grpc.initial_reconnect_backoff_ms": 200,
        "grpc.max_reconnect_backoff_ms": 1_000,
        // Like the worker's own connection, which takes no proxy from the environment.
        "grpc.enable_http_proxy": 0,
      },
    });
    this.client = new Client({
      connection,
      namespace: settings.TEMPORAL_NAMESPACE,
      dataConverter: dataConverterOf(settings),
    });
    this.taskQueue = settings.TEMPORAL_TASK_QUEUE;
    this.#uiUrl = settings.TEMPORAL_UI_URL?.replace(/\/+$/, "");
  }

  /** Without a deadline, a call to a server that is down, or a query that no worker takes, hangs. */
  promptly<Result>(call: (client: Client) => Promise<Result>, deadlineMs = DEADLINE_MS): Promise<Result> {
    return this.client.withDeadline(Date.now() + deadlineMs, () => call(this.client));
  }

  /** Throws unless the server answers and has the namespace. */
  async ping(): Promise<void> {
    const { namespace } = this.client.options;
    await this.promptly(({ workflowService }) => workflowService.describeNamespace({ namespace }));
  }

  /** Whether workflows can be given Soundcheck's search attributes. It adds them first, where it may. */
  async hasSearchAttributes(): Promise<boolean> {
    if (Date.now() < this.#attributes.knownUntil) return this.#attributes.exist;
    const exist = await this.promptly(ensureSearchAttributes).then(
      () => true,
      (error: unknown) => (isTemporalOutage(error) ? Promise.reject(error) : false),
    );
    this.#attributes = { exist, knownUntil: Date.now() + ATTRIBUTES_KNOWN_MS };
    return exist;
  }

  workflowUrl(workflowId: string): string | null {
    const namespace = encodeURIComponent(this.client.options.namespace);
    return this.#uiUrl
      ? `${this.#uiUrl}/namespaces/${namespace}/workflows/${encodeURIComponent(workflowId)}`
      : null;
  }

  close(): Promise<void> {
    return this.client.connection.close();
  }
}

export function grpcCode(error: unknown): number | null {
  if (isGrpcServiceError(error)) return error.code;
  return error instanceof Error && error.cause ? grpcCode(error.cause) : null;
}

export function isTemporalOutage(error: unknown): boolean {
  return OUTAGE_CODES.includes(grpcCode(error) ?? 0);
}

/** Null if the workflow or schedule that the call is about does not exist. */
export async function ignoringAbsence<Result>(call: Promise<Result>): Promise<Result | null> {
  try {
    return await call;
  } catch (error) {
    const isAbsent = error instanceof WorkflowNotFoundError || error instanceof ScheduleNotFoundError;
    if (isAbsent || grpcCode(error) === NOT_FOUND) return null;
    throw error;
  }
}
