import { AudioError } from "../../audio/pcm.js";
import { unlessAborted } from "../../background/abort.js";
import { type FailureKind, ProviderError } from "../error.js";
import { kindOfStatus, retryAfterMs, vendorWords } from "../http-failure.js";

/** For the SDKs: longer than any deadline that can be set, so that `callVendor` always decides. */
export const SDK_TIMEOUT_SECONDS = 900;

/** An HTTP error, as read from an SDK's own kind of exception. */
export interface Refusal {
  status: number;
  message: string;
  headers?: Pick<Headers, "get"> | undefined;
  /** Where the body says more than the status does. */
  kind?: FailureKind | undefined;
  /** Where the usual advice for the kind would mislead. */
  advice?: string | undefined;
}

/** An account with a vendor of speech or transcription, and how to speak of its failures. */
export interface Vendor {
  name: string;
  label: string;
  secrets: readonly (string | undefined)[];
  timeoutSeconds: number;
  /** The settings that a message points to. */
  settings: { key: string; address: string; request: string; timeout: string; provider: string };
  /** Undefined if the error is not an answer from the vendor. */
  readRefusal(error: unknown): Refusal | undefined;
}

/**
 * Runs one call, body included, under the vendor's deadline: the SDKs' own timeouts stop at the headers.
 * Throws only a `ProviderError`, or the signal's reason.
 */
export async function callVendor<Result>(
  vendor: Vendor,
  signal: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(timedOut(vendor)), vendor.timeoutSeconds * 1000);
  const either = AbortSignal.any([signal, deadline.signal]);
  try {
    return await unlessAborted(call(either), either);
  } catch (error) {
    either.throwIfAborted();
    throw error instanceof ProviderError ? error : explain(vendor, error);
  } finally {
    clearTimeout(timer);
  }
}

function timedOut({ name, label, timeoutSeconds, settings }: Vendor): ProviderError {
  const message = `${label} did not finish within ${timeoutSeconds} s. If it is just slow, raise ${settings.timeout}.`;
  return new ProviderError(name, "timeout", message);
}

function explain(vendor: Vendor, error: unknown): ProviderError {
  const { name, label, settings } = vendor;
  if (error instanceof AudioError) {
    const message = `${label} sent no usable audio. ${error.message} Check ${settings.address}.`;
    return new ProviderError(name, "bad-output", message);
  }
  const refusal = vendor.readRefusal(error);
  if (!refusal) {
    const message = `${label} could not be reached, or broke off its answer. Check the network and ${settings.address}.`;
    return new ProviderError(name, "unavailable", message);
  }
  const kind = refusal.kind ?? kindOfStatus(refusal.status);
  const words = vendorWords(refusal.message, vendor.secrets);
  const said = words ? `${refusal.status}: ${words}` : refusal.status;
  const message = `${label} ${summary(kind)} (${said}). ${refusal.advice ?? advice(kind, settings)}`;
  return new ProviderError(name, kind, message, { retryAfterMs: retryAfterMs(refusal.headers) });
}

function summary(kind: FailureKind): string {
  if (kind === "auth") return "refused the credentials";
  if (kind === "quota") return "says that the account's quota is spent";
  if (kind === "rate-limit") return "is limiting requests";
  return kind === "unavailable" ? "is unavailable" : "refused the request";
}

function advice(kind: FailureKind, settings: Vendor["settings"]): string {
  if (kind === "auth") return `Check ${settings.key}.`;
  if (kind === "quota")
    return `Add credit to the account of ${settings.key}, or change ${settings.provider}.`;
  if (kind === "rate-limit" || kind === "unavailable") return `Try later, or change ${settings.provider}.`;
  return `Check ${settings.request}, and ${settings.address} if it is set.`;
}
