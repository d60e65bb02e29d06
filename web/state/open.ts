import { effect, signal, untracked } from "@preact/signals";
import type { SearchOptions } from "../../client/index.js";
import { addressOf, topicFor } from "./address.js";
import { navigate, route, user } from "./route.js";
import { admitted, connect } from "./session.js";
import { Workspace } from "./workspace.js";

/** The conversation that the address names; null on the first page. */
export const workspace = signal<Workspace | null>(null);

/** What was picked in the question box of the first page. */
export const firstOptions = signal<SearchOptions>({});

effect(() => {
  const name = admitted.value ? route.value : null;
  const opened = name && untracked(() => new Workspace(connect().conversation(name.user, name.topic)));
  workspace.value = opened;
  return () => opened?.close();
});

/** The open conversation or, on the first page, a new one named after what begins it. */
export function openOrBegin(beginning: string): Workspace {
  if (workspace.value) return workspace.value;
  navigate(addressOf({ user: user.value, topic: topicFor(beginning) }));
  const begun = workspace.peek();
  if (!begun) throw new Error("Sign in first.");
  begun.chosen.value = firstOptions.value;
  return begun;
}

export function addFiles(files: File[]): void {
  for (const file of files) void openOrBegin(file.name).documents.add(file);
}
