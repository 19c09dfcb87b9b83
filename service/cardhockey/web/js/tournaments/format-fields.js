/** Choosing a format, and the terms that only that format has. */

import { numberField } from "../contests/terms.js";
import { hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { choices, named, toggle } from "../ui/fields.js";
import { FORMATS } from "./words.js";

/** @type {Record<string, string>} */
const NOTES = {
  round_robin: "Everyone meets everyone.",
  swiss: "In each round, entrants with similar scores meet. It suits a large field.",
  knockout: "The winner of each pairing goes through. The best seeds get any byes.",
  head_to_head: "Two entrants, to find out which is better.",
};

function stoppingRule() {
  let on = false;
  const bounds = { min: -1000, max: 1000, step: "any" };
  const low = numberField("No real lead (Elo)", 0, bounds);
  const high = numberField("A real lead (Elo)", 20, bounds);
  const risk = numberField("Risk of error (%)", 5, { min: 0.1, max: 49, step: "any" });
  const details = h("div", "stack");
  const switchOn = toggle(
    "Stop early",
    "As soon as it is clear whether the first seed has a real lead",
    on,
    (wanted) => {
      on = wanted;
      fill(
        details,
        on && [
          h("div", "fields", low.element, high.element, risk.element),
          hint(
            "The number of matches below is then the most that it plays. A close contest needs thousands.",
          ),
        ],
      );
    },
  );
  return {
    elements: [switchOn, details],
    read() {
      const chance = (risk.read() ?? 5) / 100;
      return on ? { elo0: low.read(), elo1: high.read(), alpha: chance, beta: chance } : null;
    },
  };
}

export function formatFields() {
  let format = "round_robin";
  const rounds = numberField("Rounds", null, { min: 1, placeholder: "Enough to find a winner" });
  const rule = stoppingRule();
  const [note, own] = [hint(NOTES[format]), h("div", "stack")];
  const chooser = choices("Format", named(FORMATS), format, (id) => {
    format = id;
    fill(note, NOTES[id]);
    fill(own, id === "swiss" && rounds.element, id === "head_to_head" && rule.elements);
  });
  return {
    element: h("div", "stack", h("div", "field in-pairs", chooser, note), own),
    read: () => ({
      format,
      rounds: format === "swiss" ? rounds.read() : null,
      sprt: format === "head_to_head" ? rule.read() : null,
    }),
  };
}
