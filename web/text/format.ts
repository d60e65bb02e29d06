const BYTE_UNITS = ["B", "KB", "MB", "GB"];

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), BYTE_UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${BYTE_UNITS[power]}`;
}

/** The time alone for today, and with its date otherwise. */
export function formatMoment(isoTime: string): string {
  const moment = new Date(isoTime);
  const isToday = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(undefined, { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
}

/** The parts that are there, with a dot between them. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
