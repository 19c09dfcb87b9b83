/** Teams: who is in each, and what the staff do for one of its students. */

/** @import { Entry } from "../api/types.js" */
/** @import { ContestActions } from "./actions.js" */
/** @import { Details, Member } from "./members.js" */
/** @import { Contest } from "./words.js" */
import { ask } from "../ui/asking.js";
import { hint, list } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { openSignInLink } from "./links.js";
import { memberButton } from "./members.js";
import { isOrganiser } from "./words.js";

/** @typedef {{entrant: string, label: string | null, real_name: string | null}} Student */

/** @param {Entry | undefined} own */
export function teamNote(own) {
  if (!own?.students.length) return null;
  const names = own.real_name ? `: ${own.real_name}` : "";
  return `Your team is ${own.label}${names}. Any of you can hand in, and the latest accepted version plays.`;
}

/** @param {Student} student */
const nameOf = ({ label, real_name }) =>
  real_name && real_name !== label ? `${real_name} (${label})` : String(label);

/** @param {Student} student @param {string[]} teams Their labels. @param {ContestActions} actions */
function askForTeam(student, teams, actions) {
  const input = textInput({});
  const known = h(
    "datalist",
    { id: "teams" },
    teams.map((value) => h("option", { value })),
  );
  input.setAttribute("list", known.id);
  const team = () => input.value.trim() || null;
  ask(
    `Move ${nameOf(student)}`,
    "Move",
    () => actions.post("teams", { entrant: student.entrant, team: team() }),
    field("Team", input),
    known,
    hint(
      "Choose a team, or name a new one. Leave it empty, and they are on their own. Versions stay with the team that handed them in.",
    ),
  );
}

/**
 * A member's details, with a line for each student if it is a team.
 * @param {Details} details
 * @param {Member} member
 * @param {{contest: Contest, members: Member[], actions: ContestActions, open: boolean}} around
 * @returns {Details}
 */
export function withStudents(details, member, { contest, members, actions, open }) {
  const teams = members.flatMap(({ label, is_team }) => (is_team && label) || []);
  /** @param {string} label @param {Student} student @param {() => unknown} action */
  const buttonFor = (label, student, action) =>
    memberButton(label, { name: student.real_name ?? String(student.label) }, action);
  /** @param {Student} student */
  const moveButton = (student) =>
    open && buttonFor("Move", student, () => askForTeam(student, teams, actions));
  /** @param {"Withdraw" | "Erase"} verb @param {Student} student @param {string} consequence */
  const askFirst = (verb, student, consequence) =>
    buttonFor(verb, student, async () => {
      if (await confirmed(`${verb} ${nameOf(student)}?`, consequence, verb))
        await actions.post(verb.toLowerCase(), { entrant: student.entrant });
    });

  /** @param {Student} student */
  const line = (student) =>
    h(
      "div",
      "row",
      h("bdi", {}, nameOf(student)),
      buttonFor("Link", student, () => openSignInLink(actions.path, student.entrant)),
      moveButton(student),
      open &&
        isOrganiser(contest) &&
        askFirst("Withdraw", student, "They leave the team, which keeps its versions."),
      askFirst(
        "Erase",
        student,
        "Their label, real name and account go for good. The team keeps its work until its last student is erased.",
      ),
    );
  if (member.is_team) return { ...details, below: list("students", member.students.map(line)) };
  const more = teams.length > 0 && member.label && moveButton(member);
  return { ...details, actions: [...(details.actions ?? []), more] };
}
