import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Worker } from "@temporalio/worker";
import { describe, expect, it } from "vitest";
import { createLog } from "../../../lib/telemetry/log.js";
import { installRuntime, WORKFLOW_BUNDLE } from "../../../worker/runtime.js";
import { FIXTURES, recordedVersions } from "./fixtures.js";

installRuntime(createLog("silent"));
const present = readFileSync(WORKFLOW_BUNDLE, "utf8");

describe.each(recordedVersions())("the histories of %s", (version) => {
  const folder = join(FIXTURES, version, "histories");

  /** The error of each history, by its name; null where it replays. */
  async function replay(code: string): Promise<Record<string, string | null>> {
    const files = readdirSync(folder);
    const histories = files.map((file) => {
      const history = JSON.parse(readFileSync(join(folder, file), "utf8"));
      return { history, workflowId: history.events[0].workflowExecutionStartedEventAttributes.workflowId };
    });
    const errors: (string | null)[] = [];
    for await (const { error } of Worker.runReplayHistories({ workflowBundle: { code } }, histories)) {
      errors.push(error ? `${error.name}: ${error.message}` : null);
    }
    return Object.fromEntries(files.map((file, index) => [basename(file, ".json"), errors[index]]));
  }

  it("replay on the present workflows", async () => {
    const errors = await replay(present);
    expect(errors).toHaveProperty("turn-revising");
    expect(Object.entries(errors).filter(([, error]) => error !== null)).toEqual([]);
  });

  it("do not replay once a turn takes another step in place of validating", async () => {
    expect(await replay(present.replaceAll(").validate(", ").research("))).toMatchObject({
      "turn-revising": expect.stringContaining("DeterminismViolationError"),
      "turn-researching": null,
      "conversation-idle": null,
    });
  });
});
