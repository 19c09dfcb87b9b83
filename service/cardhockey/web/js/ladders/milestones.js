/** The end of one of a class's ladders: its grades go to the course platform, and the next begins. */

/** @import { Ladder } from "../api/types.js" */
import { post, request, withQuery } from "../api/http.js";
import { go } from "../router.js";
import { ask } from "../ui/asking.js";
import { button, hint } from "../ui/controls.js";
import { field, select, textInput } from "../ui/fields.js";
import { save } from "../ui/files.js";
import { timeField } from "../ui/moments.js";

/** @param {() => Ladder} latest */
export function nextLadderButton(latest) {
  function open() {
    const { id, name: last } = latest();
    const name = textInput({
      value: last.replace(/\d+$/, (n) => `${Number(n) + 1}`),
      required: true,
    });
    const deadline = timeField("Deadline");
    async function create() {
      const terms = { name: name.value, closes_at: deadline.read(), accounts_from: id };
      go(`#/organise-ladder/${(await post("v1/ladders", terms)).id}`);
    }
    ask(
      "New ladder for this class",
      "Create ladder",
      create,
      field("Name", name),
      deadline.element,
      hint(
        "It has the same students, teams, assistants, baselines and terms. Students stay signed in, find it under Ladders, and hand in afresh.",
      ),
    );
  }
  return button("New ladder for this class", open, { look: "small" });
}

/** @param {string} path The ladder's. */
export function platformButton(path) {
  async function open() {
    const { content } = await request("GET", `${path}/grades.csv`);
    const headings = (await content.text()).split("\r", 1)[0].split(",");
    const scores = headings.filter(
      (it) => headings.includes(`${it}_matches`) && it.startsWith("score_vs_"),
    );
    const results = [
      ...scores.map((id) => ({
        id,
        name: `Score against ${id.replace("score_vs_", "")}, from 0 to 1`,
      })),
      { id: "final_points", name: "Points in the final" },
      { id: "rank", name: "Rank" },
      { id: "rating", name: "Rating" },
    ];
    const result = select(results, results[0].id);
    const download = async () =>
      save(await request("GET", withQuery(`${path}/grades.csv`, { columns: result.value })));
    ask(
      "Grades for your course platform",
      "Download",
      download,
      field("Result", result),
      hint("The file has this result, and the columns of ids and names from your class list."),
    );
  }
  return button("For your course platform", open, { icon: "download", look: "small" });
}
