type JsonSchema = Record<string, unknown>;

/** Claude's endpoints reject these. The prompt still shows them, and the reply is checked against them. */
const BOUNDS = /^(minimum|maximum|exclusiveM(in|ax)imum|multipleOf|m(in|ax)(Length|Items))$/;

/** The same schema in the words that every compatible server takes. */
export function portableSchema(schema: JsonSchema): JsonSchema {
  const { type, ...rest } = schema;
  if (Array.isArray(type)) {
    // LM Studio rejects a list of types.
    return {
      anyOf: type.map((one) => (one === "null" ? { type: one } : portableSchema({ ...rest, type: one }))),
    };
  }
  const kept = Object.entries(schema).filter(([keyword]) => !BOUNDS.test(keyword));
  return Object.fromEntries(kept.map(([keyword, value]) => [keyword, portableValue(keyword, value)]));
}

function portableValue(keyword: string, value: unknown): unknown {
  if (keyword === "items") return portableSchema(value as JsonSchema);
  if (keyword === "anyOf") return (value as JsonSchema[]).map(portableSchema);
  if (!["properties", "definitions", "$defs"].includes(keyword)) return value;
  const named = Object.entries(value as Record<string, JsonSchema>);
  return Object.fromEntries(named.map(([name, schema]) => [name, portableSchema(schema)]));
}
