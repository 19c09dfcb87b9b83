/** Exchanging a proof of who one is for a token. */

/** @import { Me } from "../api/types.js" */
import { call, Problem } from "../api/http.js";
import { deviceName } from "./device.js";
import { isUnlimited } from "./scopes.js";

/** It is sent as nobody, so that a refusal is not taken for one of the present token. @param {object} proof @returns {Promise<string>} */
export async function tokenFor(proof, path = "v1/sessions") {
  const body = { ...proof, device: deviceName() };
  return (await call("POST", path, { body, token: null })).token;
}

/** The account of a token that this page can work with. @param {string} token @returns {Promise<Me>} */
export async function ownerOf(token) {
  const owner = await call("GET", "v1/me", { token }).catch((error) => {
    throw error instanceof Problem && error.status === 401
      ? new Error("This link or token is incomplete, or was signed out. Get a new one.")
      : error;
  });
  if (!isUnlimited(owner))
    throw new Error("This token is a limited one, for a program. Sign in another way.");
  return owner;
}
