import { z } from "zod";
import {
  EncryptionCodec,
  jsonPayloadSchema,
  payloadFromJson,
  payloadToJson,
  UnknownKeyError,
} from "../../lib/temporal/encryption.js";
import { HttpProblem } from "../http/problem.js";
import { type Route, route } from "../http/route.js";

const payloadsSchema = z.object({ payloads: z.array(jsonPayloadSchema).default([]) });

/** Temporal's Web UI cannot be given a header to send, so the token may stand in the address. */
const ENTRANCES = { "": "/v1/codec", ByAddress: "/codec/{adminToken}" };
const SUMMARIES = {
  decode: "Temporal's codec server: decrypt payloads, for its Web UI and command.",
  encode: "Temporal's codec server: encrypt payloads, such as a signal's.",
};

export const codecRoutes: Route[] = Object.entries(ENTRANCES).flatMap(([entrance, path]) =>
  (["decode", "encode"] as const).map((direction) =>
    route({
      operation: `${direction}Payloads${entrance}`,
      method: "post",
      path: `${path}/${direction}`,
      summary: SUMMARIES[direction],
      access: "admin",
      body: payloadsSchema,
      replies: { 200: { description: "The payloads, in order.", schema: payloadsSchema } },
      async handle({ settings, body, response }) {
        const codec = new EncryptionCodec(settings.TEMPORAL_PAYLOAD_KEY);
        const payloads = await codec[direction]((await body()).payloads.map(payloadFromJson)).catch(
          (error) => {
            throw error instanceof UnknownKeyError ? new HttpProblem(422, error.message) : error;
          },
        );
        response.json({ payloads: payloads.map(payloadToJson) });
      },
    }),
  ),
);
