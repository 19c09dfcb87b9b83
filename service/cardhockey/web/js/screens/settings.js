/** @import { CatalogItem, Settings } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { changeSettings, session } from "../api/session.js";
import { goalStopToggle, paceChooser } from "../live/pace.js";
import { artUrl } from "../ui/art.js";
import { cardPicture } from "../ui/card.js";
import { linkButton, page, panel } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { fill, h, set } from "../ui/dom.js";
import { choices, field, textInput, toggle } from "../ui/fields.js";
import { complain, toast } from "../ui/notices.js";
import { accountPanel } from "./account.js";

/** @param {Visit} visit */
export async function settingsScreen({ from, signal }) {
  const { catalog, settings } = session;
  const preview = h("div", {
    class: "preview",
    role: "img",
    "aria-label": "Preview of your table",
  });

  function drawPreview() {
    const { table_background, card_back, card_face } = session.settings;
    set(preview, { "--surface": `url("${artUrl(`tables/${table_background}`)}")` });
    fill(
      preview,
      h("img", { class: "card", src: artUrl(`backs/${card_back}`), alt: "" }),
      ["7H", "JS", "QD"].map((card) => cardPicture(card, card_face)),
    );
  }

  /** @param {Partial<Settings>} changes */
  async function save(changes) {
    const saving = changeSettings(changes);
    drawPreview();
    await saving.then(() => toast("Saved."), complain);
    drawPreview();
  }

  /** @param {string} legend @param {"avatar" | "table_background" | "card_back" | "card_face"} setting @param {CatalogItem[]} items @param {string} folder */
  const gallery = (legend, setting, items, folder) =>
    choices(
      legend,
      items.map(({ id, name }) => ({
        id,
        name,
        picture: h("img", { src: artUrl(`${folder}/${id}`), alt: "" }),
      })),
      settings[setting],
      (id) => save({ [setting]: id }),
    );

  /** @param {string} label @param {string} detail @param {"sound" | "haptics" | "penalty_minutes"} setting */
  const option = (label, detail, setting) =>
    toggle(label, detail, settings[setting], (on) => {
      void save({ [setting]: on });
      if (on && setting !== "penalty_minutes") cue("block");
    });

  const name = textInput({
    value: settings.name,
    required: true,
    autocomplete: "nickname",
    onchange: () => save({ name: name.value }),
  });
  drawPreview();
  return page(
    "Settings",
    /^#\/(match|replay)\//.test(from) &&
      linkButton("Back to the table", from, { icon: "back", look: "primary" }),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        panel("You", field("Name", name), gallery("Avatar", "avatar", catalog.avatars, "avatars")),
        panel(
          "Play",
          option("Sound", "Cards, whistles and the goal horn", "sound"),
          option("Haptics", "On phones that can vibrate", "haptics"),
          option("Penalty minutes", "In place of drinks, in the pub game", "penalty_minutes"),
          goalStopToggle(),
          paceChooser(),
        ),
      ),
      h(
        "div",
        "stack",
        panel(
          "Your table",
          preview,
          gallery("Table background", "table_background", catalog.table_backgrounds, "tables"),
          gallery("Card back", "card_back", catalog.card_backs, "backs"),
          gallery("Card faces", "card_face", catalog.card_faces, "faces"),
        ),
      ),
    ),
    await accountPanel(signal),
  );
}
