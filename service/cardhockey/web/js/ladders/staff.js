/** What a ladder's staff can do for its members, and the organiser for its assistants. */

/** @import { Details } from "../organising/members.js" */
/** @import { Ladder, Member } from "./types.js" */
import { get, post, Problem } from "../api/http.js";
import { session } from "../api/session.js";
import { problemOf, verdictTag } from "../bots/words.js";
import { askForTime } from "../organising/actions.js";
import { askForPlayer } from "../organising/enrolling.js";
import {
  memberButton,
  recordButtons,
  signInLinkButton,
  withdrawButton,
} from "../organising/members.js";
import { signed } from "../ratings/intervals.js";
import { nameplate } from "../tournaments/words.js";
import { button, hint, linkButton, panel } from "../ui/controls.js";
import { h, redraw, set } from "../ui/dom.js";
import { dateAndTime, moment } from "../ui/moments.js";
import { toast } from "../ui/notices.js";
import { tag } from "../ui/tag.js";
import { extensionOf, formTags } from "./words.js";

/** @param {Member} member */
function standingTags({ status, submission, latest }) {
  if (status !== "entered") return [tag(status)];
  if (!latest) return [tag("No bot yet")];
  return [verdictTag(latest.status), ...(submission ? formTags(submission) : [])];
}

/** @param {Ladder} ladder @param {Member} member @param {() => unknown} refresh @returns {Details} */
export function memberDetails(ladder, member, refresh) {
  const { entrant, name, status, submission, latest } = member;
  const path = `v1/ladders/${ladder.id}`;
  const organising = ladder.organiser === session.player;
  const changeable = ladder.status !== "closed" && status !== "withdrawn";
  const extension = extensionOf(ladder, member);

  const extend = () =>
    askForTime(
      {
        title: `Extension for ${name}`,
        label: "May enter until",
        time: extension ?? ladder.closes_at,
        ifEmpty: "The final waits for them. To take the extension back, empty the field.",
      },
      async (until) => {
        await post(`${path}/extensions`, { entrant, until });
        await refresh();
      },
    );
  async function inviteBack() {
    await post(`${path}/entrants`, { entrants: [entrant] });
    toast(
      member.label
        ? "They are back, and so is their bot."
        : "Once they press Join on the ladder’s page, they are back with their bot.",
    );
    await refresh();
  }
  const versions = linkButton("Versions", `#/ladder/${ladder.id}?member=${entrant}`, {
    look: "small",
  });
  const rating =
    typeof submission?.rating === "number" ? `Rated ${signed(submission.rating)} · ` : "";
  return {
    tags: standingTags(member),
    notes: [
      submission && `${rating}Entered ${dateAndTime(submission.entered_at)}`,
      problemOf(member),
      extension && h("span", "slip", "Extension until ", moment(extension)),
    ],
    actions: [
      latest && set(versions, { "aria-label": `Versions: ${name}` }),
      changeable && ladder.closes_at && memberButton("Extension", member, extend),
      organising &&
        status === "withdrawn" &&
        ladder.status === "open" &&
        memberButton("Invite back", member, inviteBack),
      organising && status === "entered" && signInLinkButton(path, member),
      organising &&
        changeable &&
        withdrawButton(
          path,
          member,
          "Their bot leaves the ladder, and will not be in the final.",
          refresh,
        ),
      ...recordButtons(path, member, refresh),
    ],
  };
}

/** @param {string} entrant @param {AbortSignal} signal */
async function profileOf(entrant, signal) {
  const profile = await get(`v1/players/${entrant.split(":")[1]}`, signal).catch((error) => {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  });
  return profile && { ...profile, entrant, label: null };
}

export class AssistantsPanel {
  #list = h("ul", "members");
  /** @type {string[]} */
  #named = [];
  #asked = "";

  /** @param {string} path The ladder's. @param {() => unknown} refresh */
  constructor(path, refresh) {
    /** @param {string[]} assistants */
    this.name = async (assistants) => {
      await post(`${path}/assistants`, { assistants });
      await refresh();
    };
    const powers = "They see labels, grades and sources, and can give extensions.";
    const add = () =>
      askForPlayer("Add an assistant", "Add", powers, (entrant) =>
        this.name([...this.#named, entrant]),
      );
    this.element = panel(
      "Assistants",
      this.#list,
      h(
        "div",
        "beside",
        button("Add an assistant", add, { icon: "plus", look: "small" }),
        hint(powers),
      ),
    );
  }

  /** @param {Ladder} ladder @param {AbortSignal} signal */
  async show({ assistants }, signal) {
    if (String(assistants) === this.#asked) return;
    const found = await Promise.all(assistants.map((entrant) => profileOf(entrant, signal)));
    // A deleted account could not be named again with the rest.
    const profiles = found.filter(Boolean);
    [this.#asked, this.#named] = [String(assistants), profiles.map(({ entrant }) => entrant)];
    redraw(this.#list, profiles, () =>
      profiles.map((profile) => {
        const remove = () => this.name(this.#named.filter((each) => each !== profile.entrant));
        return h("li", "entry", nameplate(profile), memberButton("Remove", profile, remove));
      }),
    );
  }
}
