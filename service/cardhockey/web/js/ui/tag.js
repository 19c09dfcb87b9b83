import { h } from "./dom.js";

/** A word for a state. @param {string} text @param {"good" | "waiting" | "bad"} [tone] */
export const tag = (text, tone) => h("span", { class: "tag", "data-tone": tone }, text);
