import { ApplicationFailure, WorkflowFailedError } from "@temporalio/client";
import { checkRequestSchema, checkResultSchema } from "../../lib/contract/checks.js";
import { workerReports } from "../../lib/store/workers.js";
import { runCheck } from "../../lib/temporal/start.js";
import { HttpProblem, unavailable } from "../http/problem.js";
import { route } from "../http/route.js";

export const checksRoute = route({
  operation: "check",
  method: "post",
  path: "/v1/checks",
  summary: "The validator alone, on any claims and evidence.",
  body: checkRequestSchema,
  replies: { 200: { description: "A verdict for each claim.", schema: checkResultSchema } },
  async handle({ database, temporal, response, body, signal }) {
    const request = await body();
    if ((await workerReports(database)).workers === 0) throw unavailable("No worker is running. Start one.");
    try {
      response.json(await runCheck(temporal, request, signal));
    } catch (error) {
      if (!(error instanceof WorkflowFailedError)) throw error;
      const cause = error.cause?.cause;
      // Not 502, which clients take for a server that is away and worth asking again.
      throw new HttpProblem(
        424,
        `The check failed. ${cause instanceof ApplicationFailure ? cause.message : "It took too long."}`,
      );
    }
  },
});
