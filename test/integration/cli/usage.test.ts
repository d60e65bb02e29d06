import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { VERSION } from "../../../lib/package.js";
import { startStandIn } from "../../stand-ins/server.js";
import { userWith } from "./command.js";

/** Nothing answers at port 0, so a command that got far enough would start servers in its home. */
const user = () => userWith({ PORT: "0", SEARCH_PROVIDER: "none", LOCAL_MODELS: "off" });

it.each([
  [["ask", " "], "The question is empty."],
  [["ask", "--file", "missing.pdf", "Why?"], "missing.pdf cannot be read: there is no such file or folder."],
  [["ask", "--topic", "???", "Why?"], "has no letter or digit"],
  [["ask", "--include-domain", "https://a.example/", "Why?"], "--include-domain must be a bare domain"],
  [["ask", "--save-audio", "no/where.mp3", "Why?"], "no/where.mp3 cannot be written"],
  [["check"], "JSON on standard input"],
  [["delete", "--topic", "tides"], "Add --yes"],
  [["watch", "add", "Why?", "--every", "often"], "such as 30m"],
  [["token", "create"], "--user NAME or --admin"],
  [["chta"], "Did you mean chat?"],
])("refuses %j before any server starts", async (args, message) => {
  const ada = user();
  const { code, stdout, stderr } = await ada.run(args);

  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(ada.home)).toBe(false);
});

it("lists every wrong setting at once, from the environment and from .env", async () => {
  const ada = user();
  ada.write(".env", "TTS_PROVIDER=elevenlabs\n");
  const { code, stderr } = await ada.run([], { env: { PORT: "eighty" } });

  expect(code).toBe(2);
  expect(stderr).toMatch(/PORT must be a whole number.*ELEVENLABS_API_KEY/s);
});

it("exits with 3 when a named server does not answer", async () => {
  const gone = await startStandIn(() => {});
  await gone.close();
  const { code, stderr } = await user().run(["token", "list"], {
    env: { DATABASE_URL: gone.url.replace("http", "postgres") },
  });

  expect(code).toBe(3);
  expect(stderr).toMatch(/^Postgres cannot be used .* Check DATABASE_URL/);
});

it("has help with examples, and a version", async () => {
  const [help, version] = await Promise.all([user().run(["--help"]), user().run(["--version"])]);

  expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/chat.*doctor.*Examples:/s) });
  expect(version).toMatchObject({ code: 0, stdout: `${VERSION}\n` });
});
