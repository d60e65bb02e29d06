export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** In the local time zone, such as `2026-03-01 14:05`. */
export function moment(time: string | Date): string {
  return new Date(time).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}
