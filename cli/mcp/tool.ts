import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { unlessAborted } from "../../lib/background/abort.js";
import { nameSchema } from "../../lib/contract/requests.js";
import { explain } from "../failure.js";
import { DEFAULT_TOPIC } from "../options.js";
import type { Session } from "../session.js";
import { Look } from "../terminal/look.js";
import { printableCopy } from "../terminal/safe.js";
import type { View } from "../terminal/screen.js";
import { type ToolCall, withProgress } from "./progress.js";

const STILL_STARTING = "Soundcheck is still starting, which takes minutes the first time. Call again.";

export const user = nameSchema.optional().describe("Leave it out, unless the user names someone.");
export const topic = nameSchema
  .default(DEFAULT_TOPIC)
  .describe("A topic keeps its documents and remembers its turns.");

export interface ToolSession extends Session {
  /** Aborts when the call is cancelled, or must answer with what it has, before its client gives up. */
  patience: AbortSignal;
}

interface Tool<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  description: string;
  readOnly: boolean;
  input: Input;
  output: Output;
  /** Its session's signal is aborted when the client cancels the call. */
  run(
    input: z.output<Input>,
    session: ToolSession,
    say: (message: string) => void,
  ): Promise<z.output<Output>>;
  view: View<z.output<Output>>;
}

export interface Host {
  open(): Promise<Session>;
  waitMs: number;
}

/** Adds a tool to a server, and returns how it is to be listed. */
type Registration = (server: McpServer, host: Host) => Listing;

/** A tool answers with its data, and with the text that the command would print for it. */
export function tool<Input extends z.ZodObject, Output extends z.ZodObject>({
  name,
  description,
  readOnly,
  input,
  output,
  run,
  view,
}: Tool<Input, Output>): Registration {
  async function answer(given: unknown, call: ToolCall, { open, waitMs }: Host): Promise<CallToolResult> {
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(new Error(STILL_STARTING)), waitMs);
    const patience = AbortSignal.any([call.signal, waiting.signal]);
    try {
      const result = await withProgress(call, async (say) => {
        const session = await unlessAborted(open(), patience);
        return run(given as z.output<Input>, { ...session, signal: call.signal, patience }, say);
      });
      const text = view(printableCopy(result), Look.PLAIN).join("\n");
      return { content: [{ type: "text", text }], structuredContent: result };
    } catch (error) {
      return { content: [{ type: "text", text: explain(error) }], isError: true };
    } finally {
      clearTimeout(timer);
    }
  }
  // A schema with an id would be listed as a reference, where the protocol wants an object.
  const outputSchema = z.object(output.shape);
  const annotations = { readOnlyHint: readOnly, destructiveHint: false };
  return (server, host) => {
    server.registerTool<z.ZodObject, z.ZodObject>(name, { inputSchema: input, outputSchema }, (given, call) =>
      answer(given, call, host),
    );
    const schemas = { inputSchema: listed(input, "input"), outputSchema: listed(outputSchema, "output") };
    return { name, description, annotations, ...schemas };
  };
}

/** JSON Schema 2020-12, which the protocol assumes. Left unnamed, it suits old clients' validators too. */
function listed(schema: z.ZodObject, io: "input" | "output"): Listing["inputSchema"] {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io });
  return json as Listing["inputSchema"];
}
