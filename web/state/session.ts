import { batch, computed, signal } from "@preact/signals";
import { Soundcheck, type Status } from "../../client/index.js";
import { hasStatus, messageOf } from "./errors.js";
import { forgetTab, storedSignal } from "./stored.js";

const GATEWAY_FAILURES = [502, 504];
const REFUSED_TOKEN = "That token is not valid here. It may be mistyped or revoked.";

const token = storedSignal<string | null>("token", null);

/** Null until the server has let us in. */
export const status = signal<Status | null>(null);
export const admitted = computed(() => status.value !== null);
/** Whose token is in use: null for an admin's, or where the server needs none. */
export const tokenUser = computed(() => status.value?.user ?? null);
export const threshold = computed(() => status.value?.threshold ?? 0);
export const needsToken = signal(false);
export const statusProblem = signal<string | null>(null);
export const reachable = signal(true);

/** A client whose every call also tells the page whether the server is there and the token still holds. */
export function connect(send: typeof fetch = fetch): Soundcheck {
  const sentToken = token.peek();
  const observed: typeof fetch = async (url, request) => {
    const response = await send(url, request).catch((error: unknown) => {
      if (!request?.signal?.aborted) reachable.value = false;
      throw error;
    });
    reachable.value = !GATEWAY_FAILURES.includes(response.status);
    if (response.status === 401 && sentToken === token.peek()) setAccess(null, null);
    return response;
  };
  return new Soundcheck({ url: location.origin, token: sentToken ?? undefined, fetch: observed });
}

/** For a request that does not go through the client. */
export function authorization(): Record<string, string> {
  return token.peek() ? { authorization: `Bearer ${token.peek()}` } : {};
}

export async function refreshStatus(): Promise<void> {
  if (needsToken.peek()) return;
  try {
    const latest = await connect().status();
    if (!needsToken.peek()) status.value = latest;
    statusProblem.value = null;
  } catch (error) {
    statusProblem.value = hasStatus(error, 401) ? null : messageOf(error);
  }
}

export async function signIn(candidate: string): Promise<void> {
  // Anything else cannot travel in a header.
  if (!/^[!-~]+$/.test(candidate)) throw new Error(REFUSED_TOKEN);
  try {
    setAccess(candidate, await new Soundcheck({ url: location.origin, token: candidate }).status());
  } catch (error) {
    throw hasStatus(error, 401) ? new Error(REFUSED_TOKEN) : error;
  }
}

export function signOut(): void {
  token.value = null;
  // Nothing that this user typed stays, and a fresh page keeps nothing of theirs in memory.
  forgetTab();
  location.assign("/");
}

function setAccess(value: string | null, granted: Status | null): void {
  batch(() => {
    token.value = value;
    status.value = granted;
    needsToken.value = granted === null;
  });
}
