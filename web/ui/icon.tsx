import type { VNode } from "preact";

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  add: "M12 5v14M5 12h14",
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.4v.1",
  attach:
    "m20 11.5-7.8 7.8a5 5 0 0 1-7-7l8.2-8.3a3.3 3.3 0 0 1 4.7 4.7l-8.2 8.2a1.6 1.6 0 0 1-2.3-2.3L15 7.2",
  back: "m14.5 6-6 6 6 6",
  calculate: "M6 3h12v18H6zM9 7h6M9.5 12v.1M14.5 12v.1M9.5 16.5v.1M14.5 16.5v.1",
  clock: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 7.5V12l3 2",
  close: "m6.5 6.5 11 11m0-11-11 11",
  contradicted: "m7 7 10 10m0-10L7 17",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  document: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h4",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  expand: "m6 9.5 6 6 6-6",
  feed: "M5 11.5A7.5 7.5 0 0 1 12.5 19M5 5a14 14 0 0 1 14 14M5.5 18.4v.1",
  fork: "M12 21v-7L6 8V3m6 11 6-6V3M3.5 5.5 6 3l2.5 2.5m7 0L18 3l2.5 2.5",
  forward: "m9.5 6 6 6-6 6",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  link: "M14 4h6v6m0-6-9 9M10 6H5v13h13v-5",
  menu: "M4 7h16M4 12h16M4 17h10",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3M5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5m0-5-5 5",
  next: "M6 6v12l9-6zM18 6v12",
  notebook: "M4 5h16v14H4zM14.5 5v14",
  pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  play: "M8 5.5v13L18.5 12z",
  previous: "M18 6v12l-9-6zM6 6v12",
  report: "M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1",
  retry: "M4.5 13A7.6 7.6 0 1 0 6.5 7L4 9.5m0-5v5h5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  send: "M12 19V5m-6 6 6-6 6 6",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
  stop: "M7 7h10v10H7z",
  subtract: "M5 12h14",
  supported: "m5.5 12.5 4.5 4.5 8.5-9.5",
  theme: "M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10",
  transcript: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  unsupported: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 2.7M12 18.9v.1",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c.8-7 14.2-7 15 0",
  web: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17c-4.5 4-4.5 13 0 17 4.5-4 4.5-13 0-17M3.5 12h17",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
