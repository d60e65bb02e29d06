import { isIP } from "node:net";
import { z } from "zod";

export const text = z.string().optional();

/** A key travels in a header, so a stray character from pasting would fail every call obscurely. */
export const apiKey = z
  .string()
  .regex(/^[ -~]+$/, "holds a character that no key has: paste it again")
  .optional();

export const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional();

/** Parted by commas: `wiki.internal, 10.0.0.5:8080, [::1]`. */
export const hosts = z
  .string()
  .default("")
  .transform((list) =>
    list
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine(
    (names) => names.every((name) => /^(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?$/.test(name)),
    "must list hosts, each with or without a port, such as wiki.internal,10.0.0.5:8080,[::1]",
  );

const list = z
  .string()
  .default("")
  .transform((items) => items.split(/[\s,]+/).filter(Boolean));

/** As browsers send them, whatever slash or capitals they were written with. */
export const origins = list
  .refine(
    (items) => items.every((item) => /^https?:\/\/[^/*@?#]+\/?$/i.test(item) && URL.canParse(item)),
    "must list origins, each in full and with no path, such as https://app.example,http://localhost:5173",
  )
  .transform((items) => items.map((item) => new URL(item).origin));

export const encryptionKeys = list
  .refine(
    (items) => items.every((item) => /^[\w+/-]{43}=?$/.test(item)),
    "must be 32 bytes in base64, as `openssl rand -base64 32` prints them, with any older keys after commas",
  )
  .transform((items) => items.map((item) => Buffer.from(item, "base64")));

export function wholeNumber(fallback: number, min: number, max = 2_147_483_647): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }).default(fallback);
}

export function flag(fallback: boolean): z.ZodType<boolean> {
  return z.stringbool({ error: "must be true or false" }).default(fallback);
}

export function oneOf<const Name extends string>(...names: Name[]): z.ZodType<Name | undefined> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(names, { error: `must be one of ${names.join(", ")}` }))
    .optional();
}

/** The settings as they were written, before any is parsed. Blank ones are left out. */
export type RawSettings = Readonly<Record<string, string | undefined>>;

export function isLoopback(host: string): boolean {
  const name = host.toLowerCase().replace(/^\[|\]$/g, "");
  return name === "localhost" || name === "::1" || (isIP(name) === 4 && name.startsWith("127."));
}
