/** The replay viewer that other sites may frame. It never signs in, and changes nothing. */

/** @import { Match } from "./api/types.js" */
import { get, urlOf } from "./api/http.js";
import { session } from "./api/session.js";
import { openPlayback } from "./replay/playback.js";
import { byId, fill, h, set } from "./ui/dom.js";
import { reasonFor } from "./ui/notices.js";

const id = location.pathname.split("/").at(-2);
const onward = h(
  "a",
  { class: "onward", href: urlOf(`m/${id}`), target: "_blank", rel: "noopener" },
  "Open in Card Hockey",
);

/** @param {string} text */
const message = (text) => h("div", "page stack", h("h1", {}, "Card Hockey"), h("p", {}, text));

async function viewer() {
  /** @type {Match} */
  let match;
  [match, session.catalog] = await Promise.all([get(`v1/matches/${id}`), get("v1/catalog")]);
  if (match.status === "waiting" || match.status === "playing")
    return [message("The replay will be here when the match is over."), onward];

  // A page that holds the viewer is not to make a noise.
  session.saved = { ...session.saved, sound: false, haptics: false };
  const query = new URLSearchParams(location.search);
  const playback = await openPlayback(match, query, new AbortController().signal);
  playback.onDraw = () => set(onward, { href: urlOf(`m/${id}${playback.query}`) });
  playback.draw();
  document.title = `${playback.title} · Card Hockey`;
  return [
    h("div", "arena replay", h("h1", "unseen", playback.title), playback.table.element),
    onward,
  ];
}

viewer().then(
  (content) => fill(byId("screen"), content),
  (error) => fill(byId("screen"), message(reasonFor(error))),
);
