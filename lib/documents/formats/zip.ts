import { unzipSync } from "fflate";
import { LIMITS } from "../../contract/limits.js";
import { refusals } from "../refusals.js";

/** The entries of an archive whose names match. Sizes are as declared: one that lies meets the memory cap instead. */
export function unzip(archive: Uint8Array, wanted: RegExp): Map<string, Buffer> {
  let size = 0;
  const entries = unzipSync(archive, {
    filter({ name, originalSize }) {
      if (!wanted.test(name)) return false;
      size += originalSize;
      if (size > LIMITS.unpackedBytes) throw refusals.unpacksTooLarge();
      return true;
    },
  });
  return new Map(
    Object.entries(entries).map(([name, data]) => [
      name,
      Buffer.from(data.buffer, data.byteOffset, data.length),
    ]),
  );
}

export function entryNames(archive: Uint8Array): string[] {
  const names: string[] = [];
  unzipSync(archive, { filter: ({ name }) => names.push(name) < 0 });
  return names;
}

/** Throws for an OpenDocument file with a password, whose parts are noise. */
export function unzipOffice(archive: Uint8Array): Map<string, Buffer> {
  const parts = unzip(archive, /(?:\.xml|\.rels|^mimetype)$/);
  if (parts.get("META-INF/manifest.xml")?.includes("encryption-data")) throw refusals.password();
  return parts;
}
