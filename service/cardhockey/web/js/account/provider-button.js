import { session } from "../api/session.js";
import { button } from "../ui/controls.js";
import { maySwitch } from "./leaving.js";
import { visitProvider } from "./provider.js";

/** Null on a server that has no provider. @param {string} to @param {string} [contest] Sign in as a row of its roster. */
export function providerButton(to, contest) {
  const { provider } = session.server;
  const begin = async () =>
    (await maySwitch()) && visitProvider({ purpose: "sign in", to, contest });
  return provider ? button(`Sign in with ${provider}`, begin, { look: "primary" }) : null;
}
