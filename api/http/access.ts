import type { Request, RequestHandler } from "express";
import { isLoopback } from "../../lib/config/fields.js";
import { refersTo } from "../../lib/contract/names.js";
import type { Sql } from "../../lib/store/database.js";
import { findToken, hasEverHadToken } from "../../lib/store/tokens.js";
import { HttpProblem } from "./problem.js";

export interface Caller {
  /** Null while the API needs no token. */
  tokenId: string | null;
  /** The one user that the caller may reach; null for all. */
  user: string | null;
}

export const NOBODY: Caller = { tokenId: null, user: null };

/** Decides who may call. The API is open until the first token is created, and never again. */
export class Gate {
  readonly #sql: Sql;
  #locked = false;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  async needsToken(): Promise<boolean> {
    this.#locked ||= await hasEverHadToken(this.#sql);
    return this.#locked;
  }

  /** An open API must not be reachable by other sites through a visitor's browser. */
  readonly refuseOtherSites: RequestHandler = async (request, _response, next) => {
    const fault = foreignPart(request);
    if (fault && !(await this.needsToken())) {
      throw new HttpProblem(
        403,
        `This request has a foreign ${fault}. To allow it, run \`soundcheck token create\`.`,
      );
    }
    next();
  };

  async admit(request: Request, access: "admin" | undefined): Promise<Caller> {
    if (!(await this.needsToken())) return NOBODY;
    const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const token = secret ? await findToken(this.#sql, secret) : null;
    if (!token) {
      const detail = secret
        ? "This token is unknown or revoked."
        : "Send a token as `Authorization: Bearer …`.";
      throw new HttpProblem(401, `${detail} \`soundcheck token create\` makes one.`, {
        "www-authenticate": "Bearer",
      });
    }
    const { user } = request.params;
    if (token.user !== null && access === "admin") throw new HttpProblem(403, "This needs an admin token.");
    if (token.user !== null && typeof user === "string" && !refersTo(user, token.user)) {
      throw new HttpProblem(403, `This token reaches only the user ${token.user}.`);
    }
    return { tokenId: token.id, user: token.user };
  }
}

function foreignPart({ headers }: Request): "Host" | "Origin" | null {
  const own = URL.parse(`http://${headers.host}`);
  if (!own || !isLoopback(own.hostname)) return "Host";
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== own.host) return "Origin";
  // An <audio> or <img> on another site sends no Origin. Following a link here is fine.
  const embedded =
    /^(cross|same)-site$/.test(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return embedded ? "Origin" : null;
}
