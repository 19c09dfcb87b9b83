// A school's OpenID provider: node provider.js PORT REDIRECT_URI
// Its login page takes the claims of whoever is to be signed in, as JSON.

import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const [port, redirectUri] = process.argv.slice(2);
const LOGIN_PAGE = `<!doctype html><title>Log in</title><link rel="icon" href="data:,">
  <form method="post"><label>Claims <input name="claims"></label>
  <button>Log in</button><button name="cancel" value="yes">Cancel</button></form>`;

const people = new Map();
const provider = new Provider(`http://localhost:${port}`, {
  clients: [{ client_id: "rink", client_secret: "rink-secret", redirect_uris: [redirectUri] }],
  claims: { email: ["email", "email_verified"], school: ["student_number"] },
  // Its own login page loads a typeface from another host.
  features: { devInteractions: { enabled: false } },
  findAccount: (_, accountId) => ({ accountId, claims: () => people.get(accountId) }),
});

async function outcomeOf(form, { scope }) {
  if (form.has("cancel")) return { error: "access_denied", error_description: "You cancelled." };
  const claims = JSON.parse(form.get("claims"));
  people.set(claims.sub, claims);
  const grant = new provider.Grant({ accountId: claims.sub, clientId: "rink" });
  grant.addOIDCScope(scope);
  return { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
}

provider.use(async (context, next) => {
  const { path, method, req, res } = context;
  if (!path.startsWith("/interaction/")) return next();
  if (method === "GET") return (context.body = LOGIN_PAGE);
  const { params } = await provider.interactionDetails(req, res);
  const outcome = await outcomeOf(new URLSearchParams(await text(req)), params);
  context.status = 303;
  context.redirect(await provider.interactionResult(req, res, outcome));
});

provider.listen(Number(port), "127.0.0.1", () => console.log("The provider is ready"));
