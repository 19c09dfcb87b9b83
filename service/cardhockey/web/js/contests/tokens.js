/** Getting each student their way in. */

/** @import { Api } from "../api/types.js" */
import { get, request } from "../api/http.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { save } from "../ui/files.js";
import { toast } from "../ui/notices.js";
import { sharePanel, THIS_MACHINE } from "../ui/share.js";

/** @typedef {Api["SignIn"]} SignIn */

const NO_TOKEN =
  "A token can be read only on the device that sent the class list, and not once its student has replaced it.";

/** @param {string} path @returns {Promise<SignIn[]>} */
const readSignIns = async (path) => (await get(`${path}/tokens`)).items;

/** @param {string} path The contest's. */
export function tokensButton(path) {
  async function download() {
    const links = (await readSignIns(path)).map(({ link }) => link);
    if (!links.some(Boolean)) throw new Error(NO_TOKEN);
    save(await request("GET", `${path}/tokens`, { accept: "text/csv" }));
    if (links.includes(null)) toast(`Some rows have no token. ${NO_TOKEN}`, "trouble");
    else if (THIS_MACHINE.test(new URL(links[0] ?? "").hostname))
      toast(
        "These links work only on this computer. Open the server at its network address, and download them again.",
        "trouble",
      );
  }
  return button("Download tokens", download, { icon: "download", look: "small" });
}

/** For a student who has lost theirs. @param {string} path @param {string} entrant */
export async function openSignInLink(path, entrant) {
  const found = (await readSignIns(path)).find((each) => each.entrant === entrant);
  if (!found?.link) throw new Error(NO_TOKEN);
  openDialog(
    `Sign-in link for ${found.name}`,
    sharePanel(new URL(found.link).hash),
    hint("Whoever has this link can act as this student, so give it to nobody else."),
  );
}
