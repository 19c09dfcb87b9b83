/** On a contest's page, how a student gets into their account, now and next time. */

/** @import { Entrant } from "../api/types.js" */
/** @import { ContestActions } from "./actions.js" */
/** @import { Contest, Kind } from "./words.js" */
/** @import { Visit } from "../router.js" */
import { signInButton } from "../account/addresses.js";
import { providerButton } from "../account/provider-button.js";
import { securingNotice } from "../account/securing.js";
import { Problem } from "../api/http.js";
import { session } from "../api/session.js";
import { hint, page } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { isStaff } from "./words.js";

const NO_PASSWORD =
  "With a password you can sign in on any device, and need no new link from the staff.";

/** @param {{kind: Kind, id: string}} contest */
function strangerPanel({ kind, id }) {
  const claim = providerButton(`${kind}/${id}`, id);
  const byProvider =
    "If you are in this class, this finds you on its list, and signs you in to the account that was opened for you. The staff can sign in to that account too.";
  return h(
    "div",
    "panel stack",
    claim && h("div", "beside", claim, hint(byProvider)),
    h(
      "div",
      "beside",
      signInButton(claim ? "Sign in another way" : "Sign in", "small"),
      hint(
        claim
          ? "For the staff, and for anyone with a password or a link."
          : "If you are in this class, open the link from your teacher, or use your password.",
      ),
    ),
  );
}

/** A private contest is not found until its student has signed in. @param {Kind} kind @param {(visit: Visit) => Promise<HTMLElement>} screen */
export const orWayIn = (kind, screen) => (/** @type {Visit} */ visit) =>
  screen(visit).catch((error) => {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    const why = `That ${kind} cannot be found. It may be private, or deleted, or its link may be incomplete.`;
    return page("Offside", null, h("p", {}, why), strangerPanel({ kind, id: visit.id }));
  });

export class WayIn {
  element = h("div", "stack");
  #shown = "";

  /** @param {ContestActions} actions */
  constructor(actions) {
    this.actions = actions;
  }

  /** @param {Contest} contest @param {Entrant | undefined} own */
  async show(contest, own) {
    const mayBeListed = contest.registration !== "open" || session.server.provider;
    const stranger = !own && !isStaff(contest) && mayBeListed;
    const role = own?.label ? "student" : stranger ? "stranger" : "";
    if (role === this.#shown) return;
    const notice = role === "student" && (await securingNotice(NO_PASSWORD));
    fill(this.element, notice, stranger && strangerPanel(this.actions));
    this.#shown = role;
  }
}
