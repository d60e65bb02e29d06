import type { Request, RequestHandler } from "express";
import { isLoopback } from "../../lib/config/fields.js";
import type { Settings } from "../../lib/config/settings.js";
import { refersTo } from "../../lib/contract/names.js";
import type { Sql } from "../../lib/store/database.js";
import { findToken, hasEverHadToken } from "../../lib/store/tokens.js";
import { isFromTrustedPage } from "./cors.js";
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
  readonly #settings: Settings;
  #locked = false;

  constructor(sql: Sql, settings: Settings) {
    this.#settings = settings;
    this.#sql = sql;
  }

  async needsToken(): Promise<boolean> {
    this.#locked ||= await hasEverHadToken(this.#sql);
    return this.#locked;
  }

  /** An open API must not be reachable by other sites through a visitor's browser. */
  readonly refuseOtherSites: RequestHandler = async (request, _response, next) => {
    const fault = foreignPart(request, this.#settings);
    if (fault && !(await this.needsToken())) {
      throw new HttpProblem(
        403,
        `This request has a foreign ${fault}. To allow it, ${fault === "Origin" ? "list it in CORS_ORIGINS" : "run `soundcheck token create`"}.`,
      );
    }
    next();
  };

  async admit(request: Request, access: "admin" | undefined): Promise<Caller> {
    if (!(await this.needsToken())) return NOBODY;
    const { user, adminToken } = request.params as Partial<Record<string, string>>;
    const secret = adminToken ?? /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const token = secret ? await findToken(this.#sql, secret) : null;
    if (!token) {
      const detail = secret
        ? "This token is unknown or revoked."
        : "Send a token as `Authorization: Bearer …`.";
      throw new HttpProblem(401, `${detail} \`soundcheck token create\` makes one.`, {
        "www-authenticate": "Bearer",
      });
    }
    if (token.user !== null && access === "admin") throw new HttpProblem(403, "This needs an admin token.");
    if (token.user !== null && user !== undefined && !refersTo(user, token.user)) {
      throw new HttpProblem(403, `This token reaches only the user ${token.user}.`);
    }
    return { tokenId: token.id, user: token.user };
  }
}

function foreignPart(request: Request, settings: Settings): "Host" | "Origin" | null {
  const { headers } = request;
  const own = URL.parse(`http://${headers.host}`);
  if (!own || !isLoopback(own.hostname)) return "Host";
  if (isFromTrustedPage(settings, request)) return null;
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== own.host) return "Origin";
  // An <audio> or <img> on another site sends no Origin. Following a link here is fine.
  const embedded =
    /^(cross|same)-site$/.test(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return embedded ? "Origin" : null;
}
