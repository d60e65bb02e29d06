import { type Signal, signal } from "@preact/signals";

/** A signal that outlives a reload. Where the browser refuses storage, it lasts as long as the page. */
export function storedSignal<Value>(
  name: string,
  initial: Value,
  area: "localStorage" | "sessionStorage" = "localStorage",
): Signal<Value> {
  const key = `soundcheck.${name}`;
  const stored = signal<Value>(
    unlessRefused(() => JSON.parse(window[area].getItem(key) ?? "null")) ?? initial,
  );
  stored.subscribe((value) => unlessRefused(() => window[area].setItem(key, JSON.stringify(value))));
  return stored;
}

export function forgetTab(): void {
  unlessRefused(() => sessionStorage.clear());
}

function unlessRefused<Result>(access: () => Result): Result | null {
  try {
    return access();
  } catch {
    return null;
  }
}
