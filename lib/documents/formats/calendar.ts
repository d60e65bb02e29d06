import ICAL from "ical.js";
import type { Block } from "../outline.js";

/** jCal, the form that iCalendar and vCard are parsed into. */
type Property = [name: string, parameters: Record<string, unknown>, type: string, ...values: unknown[]];
type Component = [name: string, properties: Property[], components: Component[]];

const LABELS: Record<string, string> = {
  summary: "Title",
  dtstart: "Start",
  dtend: "End",
  due: "Due",
  duration: "Duration",
  rrule: "Repeats",
  exdate: "Except",
  status: "Status",
  location: "Location",
  organizer: "Organizer",
  attendee: "Attendee",
  description: "Description",
  fn: "Name",
  org: "Organization",
  title: "Title",
  email: "E-mail",
  tel: "Phone",
  adr: "Address",
  bday: "Birthday",
  url: "Link",
  note: "Note",
};

/** A paragraph for each event, task or contact, with the fields that a calendar or an address book shows. */
export function calendarBlocks(text: string): Block[] {
  const parsed: Component | Component[] = ICAL.parse(text.trim());
  const files = (typeof parsed[0] === "string" ? [parsed] : parsed) as Component[];
  return files
    .flatMap((file) => (file[0] === "vcalendar" ? file[2] : [file]))
    .map(([, properties]) => ({ text: properties.flatMap(fieldOf).join("\n") }));
}

function fieldOf([name, { cn, tzid }, , ...values]: Property): string[] {
  const shown = values.flat(2).filter(Boolean).map(valueText).join(", ");
  const line = [`${LABELS[name]}:`, cn, shown, tzid && `(${tzid})`].filter(Boolean).join(" ");
  return name in LABELS && shown ? [line] : [];
}

function valueText(value: unknown): string {
  if (typeof value === "object")
    return Object.entries(value ?? {})
      .flat()
      .join(" ");
  return String(value)
    .replace(/^mailto:/i, "")
    .replace(
      /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):\d\d(Z?)$/,
      (_, day, time, utc) => `${day} ${time}${utc && " UTC"}`,
    )
    .replace(/\n+/g, "\n");
}
