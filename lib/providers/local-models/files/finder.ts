import { createHash } from "node:crypto";
import { open, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { addToCache, inspectCached } from "./cache.js";
import { download, type Hub, type RemoteFile } from "./hub.js";
import type { Pin } from "./pins.js";
import type { StartProgress } from "./progress.js";

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/** Smaller files arrive too soon to be worth a word. */
const ANNOUNCED_BYTES = 5_000_000;
const SAMPLED_BYTES = 1_000_000;

/** For each part of a model, the files that could be it, best first. */
export type Layout<Part extends string> = Readonly<Record<Part, readonly string[]>>;

export interface ModelFiles<Part extends string> {
  name: string;
  paths: Record<Part, string>;
  /** Each changes when its file does. */
  versions: Record<Part, string>;
}

interface Found {
  path: string;
  version: string;
}

export interface FinderOptions {
  cacheFolder: string;
  /** Null if nothing may be downloaded. */
  hub: Hub | null;
  pins: Readonly<Record<string, Pin>>;
  startProgress: StartProgress;
}

/** Finds a model's files: in the user's own folder, in the cache, or on the hub. */
export class ModelFinder {
  constructor(private readonly options: FinderOptions) {}

  /** `source` is a folder or a name on the hub. The error's message says why the model cannot be had. */
  async get<Part extends string>(source: string, layout: Layout<Part>): Promise<ModelFiles<Part>> {
    const isFolder = (await stat(source).catch(() => null))?.isDirectory();
    if (!isFolder && !HUB_NAME.test(source))
      throw new Error("it is neither a folder nor a name like owner/model");
    const paths = {} as Record<Part, string>;
    const versions = {} as Record<Part, string>;
    for (const part of Object.keys(layout) as Part[]) {
      const found = await (isFolder ? inFolder(source, layout[part]) : this.#byName(source, layout[part]));
      paths[part] = found.path;
      versions[part] = found.version;
    }
    return { name: isFolder ? basename(resolve(source)) : source, paths, versions };
  }

  async #byName(model: string, files: readonly string[]): Promise<Found> {
    const { cacheFolder, hub } = this.options;
    let reason = "it is not downloaded";
    for (const file of files) {
      const path = resolve(cacheFolder, model, file);
      const cached = await inspectCached(path);
      if (cached.state === "whole") return { path, version: cached.sha256 };
      if (cached.state === "damaged") reason = `its cached ${file} is damaged`;
    }
    if (!hub) throw new Error(reason);
    const pin = this.options.pins[model];
    const pinned = files.find((file) => pin?.files[file]);
    const wanted = pinned ? [pinned] : files;
    for (const file of wanted) {
      // A mirror may hold the main branch only. The pinned hash then tells whether it is the same file.
      const remote =
        (pinned && (await hub.describe(model, file, pin?.revision))) || (await hub.describe(model, file));
      if (remote) return this.#fetch(model, file, { ...remote, sha256: pin?.files[file] ?? remote.sha256 });
    }
    throw new Error(`the hub has no ${wanted.join(" or ")} for it`);
  }

  async #fetch(model: string, file: string, remote: RemoteFile): Promise<Found> {
    const { cacheFolder, startProgress } = this.options;
    const path = resolve(cacheFolder, model, file);
    const size = remote.size ?? 0;
    const progress = size >= ANNOUNCED_BYTES ? startProgress(`${model}, ${basename(file)}`, size) : null;
    try {
      const version = await addToCache(path, (to) =>
        download(remote, to, (bytes) => progress?.update(bytes)),
      );
      return { path, version };
    } finally {
      progress?.end();
    }
  }
}

/** A folder may keep the hub's subfolders or leave them out. */
async function inFolder(folder: string, files: readonly string[]): Promise<Found> {
  for (const file of files.flatMap((name) => [name, basename(name)])) {
    const path = resolve(folder, file);
    const found = await stat(path).catch(() => null);
    if (found?.isFile()) return { path, version: await fingerprint(path, found.size) };
  }
  throw new Error(`the folder has no ${files.join(" or ")}`);
}

/** The same for every copy of a file. Training changes weights throughout, so its middle is sample enough. */
async function fingerprint(path: string, size: number): Promise<string> {
  const file = await open(path);
  try {
    const position = Math.max(0, Math.floor((size - SAMPLED_BYTES) / 2));
    const { buffer } = await file.read({ buffer: Buffer.alloc(SAMPLED_BYTES), position });
    return createHash("sha256").update(`${size}:`).update(buffer).digest("hex");
  } finally {
    await file.close();
  }
}
