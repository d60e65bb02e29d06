import { expect, it } from "vitest";
import { competent } from "../../stand-ins/colleague.js";
import { TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ MAX_VENDOR_CALLS: "1", SEARCH_PROVIDER: "none", TTS_PROVIDER: "none" });
const QUESTIONS = 100;
const ADAS_QUESTION = "What is Tidewatch?";
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 150_000 });

it("answers one user's first question while another's hundred wait", async () => {
  const { client, database } = world.stack;
  const held: (() => void)[] = [];
  world.script.plan = async (input) => {
    if (input.question === ADAS_QUESTION) await new Promise<void>((release) => held.push(release));
    return competent.plan(input);
  };
  for (let topic = 1; topic <= QUESTIONS; topic++) {
    await client.conversation("ada", `topic ${topic}`).submit(ADAS_QUESTION);
  }
  // A turn counts a call just before it joins the vendor's line.
  await eventually(() => database.rows("SELECT FROM turns WHERE calls > 0")).toHaveLength(QUESTIONS);
  const talk = client.conversation("bob", "first");
  await talk.addDocument("notes.txt", new TextEncoder().encode(TIDEWATCH.text));
  const { id } = await talk.submit("Who designed Tidewatch?");

  const adasCalls = () => world.prompts("plan").filter(({ question }) => question === ADAS_QUESTION).length;
  const bobsCalls = () => world.model.calls.length - adasCalls();
  // The model is as slow as can be: it ends a call of Ada's only while one of Bob's waits behind it.
  async function serveWhileBobWaits() {
    const [bob] = await database.rows<{ status: string; calls: number }>(
      "SELECT status, calls FROM turns WHERE id = $1",
      [id],
    );
    if (bob.calls > bobsCalls()) held.shift()?.();
    return bob.status;
  }
  await eventually(serveWhileBobWaits).toBe("done");

  // First come, first served would have made Bob's first call wait for all hundred.
  expect(bobsCalls()).toBeGreaterThan(3);
  expect(adasCalls()).toBeLessThan(QUESTIONS / 4);
}, 240_000);
