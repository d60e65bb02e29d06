import { computed, signal } from "@preact/signals";
import { conversationAt } from "./address.js";
import { status } from "./session.js";
import { storedSignal } from "./stored.js";

const path = signal(location.pathname);
const lastUser = storedSignal("user", "Guest");

/** The conversation on show, or null on the first page. */
export const route = computed(() => conversationAt(path.value));
export const user = computed(() => status.value?.user ?? route.value?.user ?? lastUser.value);

export function navigate(address: string): void {
  if (address === location.pathname) return;
  history.pushState(null, "", address);
  scrollTo(0, 0);
  path.value = location.pathname;
}

export function switchUser(name: string): void {
  lastUser.value = name;
  navigate("/");
}

// A conversation opens at its newest turn, wherever it was left.
history.scrollRestoration = "manual";
window.addEventListener("popstate", () => {
  path.value = location.pathname;
});
route.subscribe((name) => {
  if (name) lastUser.value = name.user;
  document.title = name ? `${name.topic} · Soundcheck` : "Soundcheck";
});
