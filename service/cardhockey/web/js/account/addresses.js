/** The way to the sign-in screen, and back from it. */

import { withQuery } from "../api/http.js";
import { linkButton } from "../ui/controls.js";

/** The screen that is showing, such as `ladder/ID`. */
export const here = () => location.hash.replace(/^#\/?/, "");

export const isSigningIn = () => /^(sign-in|account|link|provider)\b/.test(here());

/** @param {string} [to] The screen to go on to. */
export const signInAddress = (to = here()) => withQuery("#/sign-in", { to });

/** It leads back to the present screen. @param {string} [label] @param {string} [look] */
export const signInButton = (label = "Sign in", look = "") =>
  linkButton(label, signInAddress(), { look });
