/** Making a token: a full one for another device, or a limited one for a program. */

import { post, serverNow } from "../api/http.js";
import { ensureAccount, TOKENS } from "../api/session.js";
import { ask } from "../ui/asking.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select, textInput, toggle } from "../ui/fields.js";
import { copyField, sharePanel } from "../ui/share.js";
import { UNOPENED } from "./device.js";
import { SCOPES } from "./scopes.js";

const DAY_MS = 86_400_000;
const LIFETIMES = [
  { id: "1", name: "In a day" },
  { id: "30", name: "In 30 days" },
  { id: "365", name: "In a year" },
  { id: "", name: "Never" },
];

/** @param {object} terms @returns {Promise<string>} */
async function makeToken(terms) {
  await ensureAccount();
  return (await post(TOKENS, terms)).token;
}

export async function offerToAnotherDevice() {
  openDialog(
    "Open this on the other device",
    sharePanel(`#/account/${await makeToken({ name: UNOPENED })}`),
    hint("Whoever has this link can play as you, so keep it to yourself."),
  );
}

/** @param {() => Promise<void>} onMade */
export function askForProgramToken(onMade) {
  const name = textInput({ required: true, placeholder: "Chat bot" });
  const lifetime = select(LIFETIMES, "30");
  const chosen = new Set(["play"]);
  const switches = Object.entries(SCOPES)
    .filter(([scope]) => scope !== "account")
    .map(([scope, meaning]) =>
      toggle(scope, meaning, chosen.has(scope), (on) => chosen[on ? "add" : "delete"](scope)),
    );

  async function make() {
    const days = Number(lifetime.value);
    const expires_at = days ? new Date(serverNow() + days * DAY_MS).toISOString() : null;
    const token = await makeToken({ name: name.value, scopes: [...chosen], expires_at });
    await onMade();
    openDialog(
      "Your new token",
      h("div", "share", copyField("Token", token)),
      hint("Copy it now, as it is not shown again."),
    );
  }
  ask(
    "Make a token for a program",
    "Make token",
    make,
    field("What it is for", name),
    h("fieldset", "stack tight", h("legend", {}, "What it may do"), switches),
    field("When it expires", lifetime),
  );
}
