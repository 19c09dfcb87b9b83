/** The one-time links with which the staff let students into their accounts. */

/** @import { Api } from "../api/types.js" */
import { post, request } from "../api/http.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { save } from "../ui/files.js";
import { dateAndTime } from "../ui/moments.js";
import { toast } from "../ui/notices.js";
import { publicBase, sharePanel } from "../ui/share.js";

/** @param {string} path The contest's. */
export function linksButton(path) {
  async function download() {
    save(await request("POST", `${path}/links`, { body: {}, accept: "text/csv" }));
    if (!publicBase())
      toast(
        "These links work only on this computer. Open the server at its network address, and download them again.",
        "trouble",
      );
  }
  return button("Download links", download, { icon: "download", look: "small" });
}

/** @param {string} path @param {string} entrant */
export async function openSignInLink(path, entrant) {
  /** @type {{items: Api["SignInLink"][]}} */
  const { items } = await post(`${path}/links`, { entrants: [entrant] });
  const [{ link, label, real_name, expires_at }] = items;
  openDialog(
    `Sign-in link for ${real_name ?? label}`,
    sharePanel(new URL(link).hash),
    hint(
      `It works once, until ${dateAndTime(expires_at)} or until you sign out of this device. Whoever uses it can act as this student, so give it to nobody else.`,
    ),
  );
}
