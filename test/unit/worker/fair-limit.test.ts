import { expect, it } from "vitest";
import { FairLimit } from "../../../worker/fair-limit.js";

const { signal } = new AbortController();

it("serves a newcomer's first call ahead of another user's hundred", async () => {
  const limit = new FairLimit(() => 2);
  const order: string[] = [];
  let [open, mostOpen] = [0, 0];
  const call = (user: string) =>
    limit.run(user, new AbortController().signal, async () => {
      order.push(user);
      mostOpen = Math.max(mostOpen, ++open);
      await Promise.resolve();
      open--;
    });

  await Promise.all([...Array.from({ length: 100 }, () => call("busy")), call("new")]);

  expect(order.indexOf("new")).toBe(3);
  expect({ calls: order.length, mostOpen }).toEqual({ calls: 101, mostOpen: 2 });
});

it("loses no place to a call that failed or gave up waiting", async () => {
  const limit = new FairLimit(() => 1);
  const leaving = new AbortController();
  const failed = limit.run("a", signal, () => Promise.reject(new Error("failed")));
  const left = limit.run("b", leaving.signal, async () => "ran");
  leaving.abort(new Error("left"));

  await expect(left).rejects.toThrow("left");
  await expect(failed).rejects.toThrow("failed");
  expect(await limit.run("c", signal, async () => "ran")).toBe("ran");
});

it("follows a limit that rises", async () => {
  let most = 1;
  const limit = new FairLimit(() => most);
  const ends: (() => void)[] = [];
  const first = limit.run("a", signal, async () => {
    await Promise.resolve();
    most = 3;
  });
  for (let n = 0; n < 5; n++) void limit.run("a", signal, () => new Promise<void>((end) => ends.push(end)));

  await first;
  await expect.poll(() => ends).toHaveLength(3);
});
