/** Where a replay leads: to its twin, its contest and those who played it. */

/** @import { Api, Match } from "../api/types.js" */
/** @import { Playback } from "./playback.js" */
import { get } from "../api/http.js";
import { button, hint, linkButton, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Match} match @param {AbortSignal} signal @returns {Promise<Api["Twin"] | null>} */
export const readTwin = async ({ id, ladder, tournament }, signal) =>
  ladder || tournament ? (await get(`v1/matches/${id}/twin`, signal)).twin : null;

/** @param {Api["Twin"]} twin @param {Playback} playback */
export function twinPanel({ id, version, twin_version }, playback) {
  const { transport, timeline } = playback;
  const there = twin_version ? `?at=${twin_version}` : "";
  return panel(
    "The same deal",
    hint(
      "In this match’s twin, each side had the other’s cards. ",
      version ? "It opens at the first card that differs." : "Every card was played just the same.",
    ),
    h(
      "div",
      "row",
      linkButton("Twin", `#/replay/${id}${there}`, { icon: "again", look: "small" }),
      version &&
        button("First difference", () => transport.seek(timeline.stopAt(version)), {
          look: "small",
        }),
    ),
  );
}

/** @param {Match} match */
export function contestButton({ ladder, tournament }) {
  if (ladder) return linkButton("Ladder", `#/ladder/${ladder}`, { icon: "ladder", look: "small" });
  const href = `#/tournament/${tournament}`;
  return tournament && linkButton("Tournament", href, { icon: "trophy", look: "small" });
}

/** The players and uploaded bots, each of whom has a page. @param {Match} match */
export function recordsHint({ seats }) {
  const names = new Map();
  for (const { player, bot } of seats) {
    if (player) names.set(`#/player/${player.id}`, player.name);
    if (bot?.id.startsWith("upload.")) names.set(`#/bot/${bot.id.split(".")[1]}`, bot.name);
  }
  const links = [...names].flatMap(([href, name]) => [", ", h("a", { href }, h("bdi", {}, name))]);
  return names.size > 0 && hint("Records: ", links.slice(1));
}
