/** The devices that an account is on. Each has a token of its own, named after its browser. */

/** @import { Profile, Token } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { call, caller, getAll, post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { recall, remember } from "../api/storage.js";
import { reopen } from "../router.js";
import { ask } from "../ui/asking.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { Listing } from "../ui/listing.js";
import { dateAndTime } from "../ui/moments.js";
import { toast } from "../ui/notices.js";
import { sharePanel } from "../ui/share.js";
import { everyWhileShown } from "../ui/time.js";

const TOKENS = "v1/me/tokens";
const REFRESH_MS = 4000;
const UNOPENED = "Link not opened yet";
/** The names that nobody chose: the server's, an earlier release's and ours. */
const UNNAMED = ["first", "Another device", UNOPENED];

// Browsers also name those that they descend from, so the first that fits is the one.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Chromebook: /CrOS/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} signs */
const recognise = (signs) =>
  Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));

/** @param {string} id @param {string} name */
const rename = (id, name) => call("PATCH", `${TOKENS}/${id}`, { body: { name } });

/** Name this device's token, the first time that it is used here. @param {AbortSignal} signal */
export async function nameThisDevice(signal) {
  const mark = caller.token?.slice(-8) ?? null;
  if (recall("named") === mark) return;
  /** @type {Token[]} */
  const tokens = await getAll(TOKENS, signal);
  const own = tokens.find(({ current }) => current);
  if (own && UNNAMED.includes(own.name)) {
    const kind = [recognise(BROWSERS) ?? "Browser", recognise(SYSTEMS)]
      .filter(Boolean)
      .join(" on ");
    let name = kind;
    for (let number = 2; tokens.some((token) => token.name === name); number++)
      name = `${kind} (${number})`;
    await rename(own.id, name);
  }
  remember("named", mark);
}

/** @param {AbortSignal} signal */
export async function deviceList(signal) {
  /** @param {Token} token */
  function askForName({ id, name }) {
    const input = textInput({ value: name, required: true });
    const save = () => rename(id, input.value).then(refresh);
    ask("Rename this device", "Save", save, field("Device name", input));
  }

  /** @param {Token} token */
  function row(token) {
    const signOut = () => call("DELETE", `${TOKENS}/${token.id}`).then(refresh);
    return h(
      "div",
      "entry device",
      h(
        "span",
        "entry-main",
        h("bdi", {}, token.name === "first" ? "Your first token" : token.name),
        h("small", {}, token.current && "This device. ", `Added ${dateAndTime(token.created_at)}`),
      ),
      h(
        "span",
        "row",
        button("Rename", () => askForName(token), { look: "small" }),
        !token.current && button("Sign out", signOut, { look: "small" }),
      ),
    );
  }

  async function carry() {
    await ensureAccount();
    const { token } = await post(TOKENS, { name: UNOPENED });
    openDialog(
      "Open this on the other device",
      sharePanel(`#/account/${token}`),
      hint("Whoever has this link can play as you, so keep it to yourself."),
    );
    await refresh();
  }

  const devices = new Listing(TOKENS, row, "", signal);
  /** @returns {Promise<void>} */
  const refresh = async () => void (session.player && (await devices.refresh().catch(passOver)));
  await refresh();
  everyWhileShown(REFRESH_MS, signal, refresh);
  return { element: devices.element, carry };
}

/** @param {Profile | null} account The one that this device has lost, if the server still has it. */
export function explainSignOut(account) {
  if (location.hash.startsWith("#/account")) return; // it is being signed in again
  if (!account)
    return toast("This server no longer knows your account. Playing starts a new one.", "trouble");
  const name = () => h("bdi", {}, account.name);
  const dialog = openDialog(
    "This device was signed out",
    h("p", {}, "The account of ", name(), " and its matches are safe on your other device."),
    h(
      "p",
      {},
      "To sign in again, go to Settings there, choose Use on another device, and open that link here.",
    ),
    h(
      "div",
      "row",
      button("Go on as someone new", () => dialog.close(), { look: "primary" }),
    ),
  );
  // The screen behind it still shows the account.
  const { hash } = location;
  dialog.addEventListener("close", () => location.hash === hash && reopen());
}
