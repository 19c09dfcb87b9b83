/** @import { CatalogItem, Settings } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { accountPanel } from "../account/panel.js";
import { tokenPanels } from "../account/tokens.js";
import { session } from "../api/session.js";
import { changeSettings, settingsChanges, withSettings } from "../api/settings.js";
import { goalStopToggle, paceChooser } from "../live/pace.js";
import { artUrl } from "../ui/art.js";
import { cardPicture } from "../ui/card.js";
import { linkButton, page, panel } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { h, redraw, set } from "../ui/dom.js";
import { choices, toggle } from "../ui/fields.js";
import { complain, toast } from "../ui/notices.js";
import { NameField } from "./name-field.js";

/** @param {Visit} visit */
export async function settingsScreen({ from, signal }) {
  const [account, tokens] = await Promise.all([accountPanel(signal), tokenPanels(signal)]);
  const { catalog } = session;
  const preview = h("div", {
    class: "preview",
    role: "img",
    "aria-label": "Preview of your table",
  });

  function drawPreview() {
    const { table_background, card_back, card_face } = session.settings;
    set(preview, { "--surface": `url("${artUrl(`tables/${table_background}`)}")` });
    redraw(preview, [card_back, card_face], () => [
      h("img", { class: "card", src: artUrl(`backs/${card_back}`), alt: "" }),
      ...["7H", "JS", "QD"].map((card) => cardPicture(card, card_face)),
    ]);
  }

  /** @param {Partial<Settings>} changes */
  const save = (changes) => changeSettings(changes).then(() => toast("Saved."), complain);

  /** Make a control show the setting as it really is, whoever changes it. @param {keyof Settings} setting @param {HTMLElement} control */
  function bound(setting, control) {
    settingsChanges.add(({ [setting]: value }) => {
      for (const input of control.querySelectorAll("input"))
        input.checked = value === true || value === input.value;
    }, signal);
    return control;
  }

  /** @param {string} legend @param {"avatar" | "table_background" | "card_back" | "card_face"} setting @param {CatalogItem[]} items @param {string} folder */
  function gallery(legend, setting, items, folder) {
    const tiles = items.map(({ id, name }) => ({
      id,
      name,
      picture: h("img", { src: artUrl(`${folder}/${id}`), alt: "" }),
    }));
    const choose = (/** @type {string} */ id) => save({ [setting]: id });
    return bound(setting, choices(legend, tiles, session.settings[setting], choose));
  }

  /** @param {string} label @param {string} detail @param {"sound" | "haptics" | "penalty_minutes"} setting */
  function option(label, detail, setting) {
    const flip = (/** @type {boolean} */ on) => {
      void save({ [setting]: on });
      if (on && setting !== "penalty_minutes") cue("block");
    };
    return bound(setting, toggle(label, detail, session.settings[setting], flip));
  }

  const name = new NameField("Name", signal);
  withSettings(drawPreview, signal);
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
        panel("You", name.element, gallery("Avatar", "avatar", catalog.avatars, "avatars")),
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
    account,
    tokens,
  );
}
