import { Command, Option } from "commander";
import type { Database } from "../../lib/store/database.js";
import {
  createToken,
  hasEverHadToken,
  listTokens,
  revokeToken,
  type StoredToken,
} from "../../lib/store/tokens.js";
import { UsageError } from "../failure.js";
import { asName, examples, type JsonFlag, jsonOption } from "../options.js";
import type { Look } from "../terminal/look.js";
import { note, show } from "../terminal/screen.js";
import { moment } from "../views/words.js";

export function tokenCommand(): Command {
  const token = new Command("token")
    .description("create, list and revoke access tokens")
    .addHelpText("after", examples("export SOUNDCHECK_TOKEN=$(soundcheck token create --user ada)"));
  token
    .command("create")
    .description("print a new token; from the first one on, the API needs one")
    .addOption(
      new Option("-u, --user <name>", "the one user that it reaches").argParser(asName).conflicts("admin"),
    )
    .option("--admin", "reach every user, and the metrics")
    .addOption(jsonOption())
    .action(create);
  token.command("list").description("list the tokens by id").addOption(jsonOption()).action(list);
  token
    .command("revoke")
    .description("make a token stop working")
    .argument("<token>", "its id, or the token itself")
    .action(revoke);
  return token;
}

async function create(flags: JsonFlag & { user?: string; admin?: boolean }): Promise<void> {
  if (!flags.user && !flags.admin) throw new UsageError("Say whom the token is for: --user NAME or --admin.");
  const user = flags.user ?? null;
  await onDatabase(async (database) => {
    const isFirst = !(await hasEverHadToken(database));
    show({ token: await createToken(database, user), user }, ({ token }) => [token], flags);
    if (isFirst && process.stderr.isTTY) {
      note("From now on the API needs a token. Put this one in SOUNDCHECK_TOKEN: it is not shown again.");
    }
  });
}

async function list(flags: JsonFlag): Promise<void> {
  show({ tokens: await onDatabase(listTokens) }, tokensView, flags);
}

async function revoke(token: string): Promise<void> {
  const known = await onDatabase((database) => revokeToken(database, token));
  if (!known) throw new Error("There is no such token. `soundcheck token list` shows their ids.");
  note("Revoked.");
}

async function onDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  const { withDatabase } = await import("../servers/backend.js");
  return withDatabase(work);
}

function tokensView({ tokens }: { tokens: StoredToken[] }, look: Look): string[] {
  if (tokens.length === 0) return ["There is no token, so the API is open on this machine."];
  const rows = tokens.map(({ id, user, createdAt, revokedAt }) => [
    id,
    moment(createdAt),
    revokedAt ? "revoked" : "active",
    user ?? "(admin)",
  ]);
  return look.table(["ID", "CREATED", "STATE", "USER"], rows);
}
