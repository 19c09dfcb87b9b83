/** The buttons that hand a replay to a chat, or to another site's page. */

/** @import { Playback } from "./playback.js" */
import { get, urlOf, withQuery } from "../api/http.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copyField, localOnlyHint, sharePanel } from "../ui/share.js";

/** @param {string} id @param {Playback} playback */
export function shareButtons(id, playback) {
  const path = () => `m/${id}${playback.query}`;

  function share() {
    const picture = h("img", {
      class: "link-preview",
      src: urlOf(`m/${id}/table.png?at=${playback.version}`),
      alt: "The picture that a chat shows for this link",
      width: 1200,
      height: 630,
    });
    openDialog("Share this position", picture, sharePanel(path()));
  }

  async function embed() {
    const { html } = await get(withQuery("oembed", { url: `/${path()}` }));
    openDialog(
      "Embed this replay",
      hint("Paste this into your page. Its readers can step through the match from this position."),
      h("div", "share", copyField("HTML", html), localOnlyHint()),
    );
  }

  return [
    button("Share", share, { icon: "link", look: "small" }),
    button("Embed", embed, { icon: "code", look: "small" }),
  ];
}
