/** @import { Fixture } from "../api/types.js" */
import { h } from "../ui/dom.js";

export const HIGHLIGHTS = {
  comeback: "Comeback",
  overtime: "Overtime",
  rumble: "Rumble",
  shutout: "Shutout",
};

/** What makes a match worth watching. @param {Partial<Pick<Fixture, "highlights" | "comeback">>} match */
export function highlightsOf({ highlights = [], comeback = 0 }) {
  const words = highlights.map((each) =>
    each === "comeback" ? `Comeback from ${comeback} behind` : HIGHLIGHTS[each],
  );
  if (words.length) return h("small", "highlights", words.join(" · "));
  return comeback > 0 && h("small", "behind", `Won from ${comeback} behind`);
}
