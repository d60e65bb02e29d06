import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { nameSchema } from "../../lib/contract/requests.js";
import { explain } from "../failure.js";
import { DEFAULT_TOPIC } from "../options.js";
import type { Session } from "../session.js";
import { Look } from "../terminal/look.js";
import { printableCopy } from "../terminal/safe.js";
import type { View } from "../terminal/screen.js";
import { type ToolCall, withProgress } from "./progress.js";

export const user = nameSchema.optional().describe("Leave it out, unless the user names someone.");
export const topic = nameSchema
  .default(DEFAULT_TOPIC)
  .describe("A topic keeps its documents and remembers its turns.");

interface Tool<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  description: string;
  readOnly: boolean;
  input: Input;
  output: Output;
  /** Its session's signal is aborted when the client cancels the call. */
  run(input: z.output<Input>, session: Session, say: (message: string) => void): Promise<z.output<Output>>;
  view: View<z.output<Output>>;
}

type Registration = (server: McpServer, open: () => Promise<Session>) => void;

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
  async function answer(
    given: unknown,
    call: ToolCall,
    open: () => Promise<Session>,
  ): Promise<CallToolResult> {
    try {
      const result = await withProgress(call, async (say) =>
        run(given as z.output<Input>, { ...(await open()), signal: call.signal }, say),
      );
      const text = view(printableCopy(result), Look.PLAIN).join("\n");
      return { content: [{ type: "text", text }], structuredContent: result };
    } catch (error) {
      return { content: [{ type: "text", text: explain(error) }], isError: true };
    }
  }
  // A schema with an id would be listed as a reference, where the protocol wants an object.
  const outputSchema = z.object(output.shape);
  const annotations = { readOnlyHint: readOnly, destructiveHint: false };
  return (server, open) =>
    server.registerTool<z.ZodObject, z.ZodObject>(
      name,
      { description, annotations, inputSchema: input, outputSchema },
      (given, call) => answer(given, call, open),
    );
}
