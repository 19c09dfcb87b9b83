import { svg } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6 6 18",
  cards: "M10 4l10 2-3 15-10-2zM9 6.5l-6 1L5 20l2-.4",
  lobby:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6.4M18 14.5c2 .8 3.5 2.8 3.5 5.5",
  history: "M3.5 12A8.5 8.5 0 1 0 6 6L3.5 8.5M3.5 4v4.5H8M12 8v4l3 2",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  settings: "M4 7h9m5 0h2M4 17h2m5 0h9M15.5 4.5a2.5 2.5 0 1 0 .01 0M8.5 14.5a2.5 2.5 0 1 0 .01 0",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7m0 3.3v.1",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  flag: "M5 21V4m0 1h13l-3 4 3 4H5",
  again: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  branch: "M7 3v18M7 15c0-5 11-2 11-9m-3 2 3-3 3 3",
  drink: "M6 6h10v14H6zM16 9h3.5v7H16M6 10h10",
  whistle: "M9 9a5.5 5.5 0 1 0 5.5 5.5V14l7-1V9zM9 14.5v.1M12 3v2.5M7 4l1 2m9-2-1 2",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  ladder: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12v1.5M14.5 12v1.5M2 12v3m20-3v3",
  plus: "M12 5v14M5 12h14",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}
