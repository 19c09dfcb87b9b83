/** The player's name, saved as it is typed. */

import { session } from "../api/session.js";
import { changeSettings, settingsChanges } from "../api/settings.js";
import { fill, h, set } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { complain, reasonFor } from "../ui/notices.js";

const TYPING_PAUSE_MS = 400;

export class NameField {
  #input = textInput({
    value: session.settings.name,
    required: true,
    autocomplete: "nickname",
    "aria-describedby": "name-note",
  });
  #note = h("p", { id: "name-note", class: "field-note", "aria-live": "polite" });
  /** The text that was last sent or received, and what came of it. */
  #settled = { text: this.#input.value, outcome: Promise.resolve() };
  #known = session.settings.name;
  #timer = 0;

  /** @param {string} label @param {AbortSignal} signal */
  constructor(label, signal) {
    this.element = h("div", {}, field(label, this.#input), this.#note);
    const finish = () => void this.save().catch(complain);
    set(this.#input, { oninput: () => this.#saveSoon(), onchange: finish });
    const leave = () => this.#edited && finish();
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", leave);
    settingsChanges.add(({ name }) => this.#hear(name), signal);
  }

  /** Ends once the name in the field is saved, and fails if it cannot be. */
  save() {
    clearTimeout(this.#timer);
    const text = this.#input.value;
    if (this.#edited || this.#refused) this.#settled = { text, outcome: this.#send(text) };
    return this.#settled.outcome;
  }

  get #edited() {
    return this.#input.value !== this.#settled.text;
  }

  get #refused() {
    return this.#input.ariaInvalid === "true";
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    // An empty field is usually about to be filled. Any other refusal shows beneath the field.
    if (this.#input.value.trim())
      this.#timer = setTimeout(() => this.save().catch(() => {}), TYPING_PAUSE_MS);
  }

  /** @param {string} name */
  async #send(name) {
    try {
      await changeSettings({ name });
      this.#say("Saved.", false);
    } catch (error) {
      this.#say(reasonFor(error), true);
      throw error;
    }
  }

  /** @param {string} text @param {boolean} refused */
  #say(text, refused) {
    set(this.#input, { "aria-invalid": refused && "true" });
    set(fill(this.#note, text), { "data-refused": refused });
  }

  /** Show a name from another device, but never under the fingers. @param {string} name */
  #hear(name) {
    if (name === this.#known || this.#edited || document.activeElement === this.#input) return;
    this.#known = this.#input.value = name;
    this.#settled = { text: name, outcome: Promise.resolve() };
    if (this.#refused) this.#say("", false);
  }
}
