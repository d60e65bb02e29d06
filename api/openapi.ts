import { z } from "zod";
import { LIMITS } from "../lib/contract/limits.js";
import { problemSchema } from "../lib/contract/status.js";
import { webhookEventSchema } from "../lib/contract/webhook.js";
import { VERSION } from "../lib/package.js";
import type { Reply, Route } from "./http/route.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Describe = (schema: z.ZodType) => JsonSchema;

const FILE = { type: "string", format: "binary" };
const NAME = { type: "string", minLength: 1, maxLength: LIMITS.nameCharacters };
const PATH_PARAMETERS: Partial<Record<string, object>> = {
  user: NAME,
  topic: NAME,
  id: { type: "string", format: "uuid" },
  clip: { type: "string", format: "uuid" },
};

/** The OpenAPI document, made from the schemas that check the requests. */
export function describeApi(groups: Record<string, Route[]>): object {
  const schemas: Record<string, unknown> = {};
  // Wrapped in an object, a named schema becomes a reference; its definition moves to `components`.
  const describe: Describe = (schema) => {
    const text = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io: "input" }));
    const { properties, $defs } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.schema;
  };
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(groups)) {
    for (const route of routes)
      paths[route.path] = {
        ...paths[route.path],
        [route.method]: { tags: [tag], ...operationOf(route, describe) },
      };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Soundcheck", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    tags: Object.keys(groups).map((name) => ({ name })),
    paths,
    webhooks: { turn: { post: webhookOf(describe) } },
    security: [{ token: [] }, {}],
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

function operationOf(route: Route, describe: Describe): object {
  const replies = Object.entries(route.replies).map(([status, reply]) => [status, replyOf(reply, describe)]);
  const problem = {
    description: "`detail` names the cause.",
    schema: problemSchema,
    types: ["application/problem+json"],
  };
  return {
    operationId: route.operation,
    summary: route.summary,
    security: route.access === "anyone" ? [] : undefined,
    parameters: parametersOf(route, describe),
    requestBody: requestBodyOf(route, describe),
    responses: { ...Object.fromEntries(replies), default: replyOf(problem, describe) },
  };
}

function webhookOf(describe: Describe): object {
  return {
    tags: ["Webhooks"],
    summary: "What a webhook is sent, with the three headers of Standard Webhooks.",
    requestBody: { content: { "application/json": { schema: describe(webhookEventSchema) } } },
    responses: { "2XX": { description: "Delivered." }, 410: { description: "Removes the webhook." } },
  };
}

function parametersOf({ path, query, headers = {} }: Route, describe: Describe): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
  const inQuery = query ? describe(query) : {};
  return [
    ...inPath.map((name) => ({
      name,
      in: "path",
      required: true,
      schema: PATH_PARAMETERS[name] ?? { type: "string" },
    })),
    ...Object.entries(inQuery.properties ?? {}).map(([name, schema]) => ({ name, in: "query", schema })),
    ...Object.entries(headers).map(([name, schema]) => ({ name, in: "header", schema: describe(schema) })),
  ];
}

function requestBodyOf({ body, upload = [] }: Route, describe: Describe): object | undefined {
  const form = { type: "object", properties: { file: FILE }, required: ["file"] };
  const content = [
    ...(body ? [["application/json", { schema: describe(body) }]] : []),
    ...upload.map((type) => [type, { schema: type === "multipart/form-data" ? form : FILE }]),
  ];
  return content.length > 0 ? { required: true, content: Object.fromEntries(content) } : undefined;
}

function replyOf({ description, schema, types }: Reply, describe: Describe): object {
  if (!schema && !types) return { description };
  const media = { schema: schema && describe(schema) };
  return {
    description,
    content: Object.fromEntries((types ?? ["application/json"]).map((type) => [type, media])),
  };
}
