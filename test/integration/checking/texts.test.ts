import { expect, it } from "vitest";
import { useScriptedStack } from "../../support/scripted-stack.js";
import { flagsOf, userWith } from "../cli/command.js";

const world = useScriptedStack();
const BRIDGE = "The Lark bridge opened in 1932. It cost 640 million euros.";
const TUNNEL = "The Wren tunnel is 900 metres long.";
const DRAFT = `# Crossings

The **Wren tunnel** is [900 metres long](https://example.org/wren). The Lark bridge cost 460 million euros.

Would you like to know more?`;

it("finds the claims of a text, and leaves neither it nor its evidence behind", async () => {
  const { client, temporal, database } = world.stack;
  const { claims } = await client.check({ text: DRAFT, evidence: [BRIDGE, TUNNEL] });
  expect(claims).toMatchObject([
    { text: "The Wren tunnel is 900 metres long.", verdict: "supported", source: 2 },
    { verdict: "contradicted", source: 1, figure: "460 million euros" },
  ]);

  const listed = async () =>
    (await temporal.workflow.list({ query: "WorkflowType = 'check'" })[Symbol.asyncIterator]().next()).value;
  await expect.poll(listed).toBeDefined();
  const { events } = await temporal.workflow.getHandle((await listed()).workflowId).fetchHistory();
  const payloads = JSON.stringify(events)
    .match(/"data":"[^"]+"/g)
    .map((data) => atob(data.slice(8, -1)))
    .join();
  expect(payloads).toContain("contradicted");
  expect(payloads).not.toMatch(/Lark|Wren/);
  expect(await database.rows("SELECT FROM checks")).toEqual([]);
});

it.each([
  [{ text: "It is red.", claims: ["It is red."] }, "either claims or text"],
  [{}, "either claims or text"],
  [{ text: "a".repeat(20_001) }, "over 20000 characters"],
  [{ text: Array.from({ length: 501 }, (_, n) => `Ferry ${n} sails.`).join(" ") }, "send it in parts"],
])("refuses a bad request, case %#", async (request, message) => {
  await expect(world.stack.client.check({ ...request, evidence: [BRIDGE] })).rejects.toThrow(message);
});

it("checks a draft against a topic's documents, and marks it up", async () => {
  const [ada, talk] = [userWith({ SOUNDCHECK_URL: world.stack.url }), world.talk()];
  await talk.addDocument("bridge.md", Buffer.from(BRIDGE));
  await talk.addDocument("tunnel.md", Buffer.from(TUNNEL));
  const [result, wrong, right] = await Promise.all([
    talk.check(DRAFT),
    ada.run(["check", ada.write("draft.md", DRAFT), ...flagsOf(talk)]),
    ada.run(["check", "-", ...flagsOf(talk)], { input: TUNNEL }),
  ]);

  expect(result.claims.map(({ source }) => result.sources[source - 1].passage)).toEqual([TUNNEL, BRIDGE]);
  expect([wrong.code, right.code]).toEqual([1, 0]);
  expect(wrong.stdout).toContain(
    "(https://example.org/wren). ‹✓ 1› The Lark bridge cost 460 million euros. ‹✗ 2›",
  );
  expect(wrong.stdout).toContain("It cost 640 million euros.");
});

it("says so when a topic has nothing to check against", async () => {
  const talk = world.talk();
  await talk.ask("Who designed Tidewatch?");
  await expect(talk.check(DRAFT)).rejects.toMatchObject({
    status: 409,
    message: expect.stringContaining("no document"),
  });
});
