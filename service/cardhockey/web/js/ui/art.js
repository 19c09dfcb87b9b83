/** The pictures that the catalog names. */

import { h } from "./dom.js";

/** @param {string} name Its path under art/, without the extension. */
export const artUrl = (name) => new URL(`../../art/${name}.svg`, import.meta.url).href;

/** @param {string} country @param {string} [label] Leave it out where the name stands beside it. */
export const flag = (country, label = "") =>
  h("img", { class: "flag", src: artUrl(`flags/${country}`), alt: label, draggable: "false" });

/** @param {string} id */
export const avatar = (id) =>
  h("img", { class: "avatar", src: artUrl(`avatars/${id}`), alt: "", draggable: "false" });
