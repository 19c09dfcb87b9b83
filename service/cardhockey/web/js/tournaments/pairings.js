/** Who has met whom: the crosstable, or a knockout's bracket. Either leads to the matches. */

/** @import { Crosstable, Round, Tournament } from "../api/types.js" */
import { entrantOf, nameplate } from "../contests/words.js";
import { dataTable } from "../ui/controls.js";
import { h, unseen } from "../ui/dom.js";

/** @typedef {(entrant: string, opponent: string) => void} OnChoose */

/** By how many rounds follow. */
const ROUND_NAMES = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Tournament} tournament @param {Crosstable} table @param {OnChoose} onChoose */
export function crosstable(tournament, { entrants, cells }, onChoose) {
  const named = entrants.map((id) => entrantOf(tournament, id));
  const rows = named.map((entrant, row) => [
    h("span", "who", h("span", "rank", row + 1), nameplate(entrant)),
    ...cells[row].map((cell, column) => {
      if (!cell?.matches) return h("span", "cell", row === column ? "" : "·");
      const props = {
        type: "button",
        class: "cell",
        "--share": cell.points / cell.matches,
        onclick: () => onChoose(entrant.entrant, entrants[column]),
      };
      return h(
        "button",
        props,
        `${cell.points}/${cell.matches}`,
        unseen(` against ${named[column].name}`),
      );
    }),
  ]);
  const columns = named.map(({ name }, column) => h("abbr", { title: name }, column + 1));
  return h("div", "crosstable", dataTable("Crosstable", ["Points against", ...columns], rows));
}

/** @param {Tournament} tournament @param {Round[]} rounds @param {OnChoose} onChoose */
export function bracket(tournament, rounds, onChoose) {
  const openers = rounds[0]?.pairings.length ?? 0;
  const depth = openers ? Math.ceil(Math.log2(openers)) + 1 : 0;

  /** @param {Round | undefined} round @param {number} slot */
  function tie(round, slot) {
    const pairing = round?.pairings.find((each) => each.slot === slot);
    const unfilled = round || tournament.status === "finished" ? "Nobody" : "To be decided";
    if (!pairing) return h("div", "tie", h("span", "who hint", unfilled));
    const [first, second] = pairing.entrants;
    const lines = pairing.entrants.map((id, side) =>
      id === null
        ? h("span", "who hint", "Bye")
        : h(
            "span",
            { class: "who", "data-won": id === pairing.winner },
            nameplate(entrantOf(tournament, id)),
            second && h("b", "tally", pairing.points[side]),
          ),
    );
    return first && second
      ? h("button", { type: "button", class: "tie", onclick: () => onChoose(first, second) }, lines)
      : h("div", "tie", lines);
  }

  const columns = Array.from({ length: depth }, (_, round) => {
    const following = depth - round - 1;
    const slots = Array.from({ length: 2 ** following }, (__, slot) =>
      h("li", {}, tie(rounds[round], slot)),
    );
    return h(
      "div",
      "round",
      h("h3", {}, ROUND_NAMES[following] ?? `Round ${round + 1}`),
      h("ol", {}, slots),
    );
  });
  return h(
    "div",
    { class: "scroller bracket", tabindex: 0, role: "group", "aria-label": "Bracket" },
    columns,
  );
}
