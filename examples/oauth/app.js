// An outside web app that signs in through OAuth with the scope `play`, and plays a match.
// It has no secret and registers nowhere. Start it with `npm run example:oauth`.

import * as oauth from "oauth4webapi";

const client = { client_id: "autopilot" }; // any name will do: people are shown the app's origin
const redirectUri = location.origin + location.pathname;

const byId = (id) => document.getElementById(id);
const recall = (key) => JSON.parse(sessionStorage.getItem(key));
const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

// The library wants https, which a server on this machine does not have.
const optionsFor = (issuer) => ({
  [oauth.allowInsecureRequests]: ["127.0.0.1", "localhost"].includes(new URL(issuer).hostname),
});

async function beginSignIn() {
  const issuer = new URL(byId("server").value);
  const found = await oauth.discoveryRequest(issuer, {
    algorithm: "oauth2",
    ...optionsFor(issuer),
  });
  const server = await oauth.processDiscoveryResponse(issuer, found);
  const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];
  remember("attempt", { server, verifier, state });
  const query = new URLSearchParams({
    response_type: "code",
    client_id: client.client_id,
    redirect_uri: redirectUri,
    scope: "play",
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
  location.assign(`${server.authorization_endpoint}?${query}`);
}

async function finishSignIn({ server, verifier, state }) {
  const answer = new URL(location.href);
  history.replaceState(null, "", redirectUri);
  remember("attempt", null);
  const reply = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    oauth.validateAuthResponse(server, client, answer, state),
    redirectUri,
    verifier,
    optionsFor(server.issuer),
  );
  const granted = await oauth.processAuthorizationCodeResponse(server, client, reply);
  remember("grant", { server, token: granted.access_token });
  return `Signed in as ${(await call("GET", "/v1/me")).name}.`;
}

async function signOut() {
  const { server, token } = recall("grant");
  const options = optionsFor(server.issuer);
  const reply = await oauth.revocationRequest(server, client, oauth.None(), token, options);
  await oauth.processRevocationResponse(reply);
  remember("grant", null);
  return "Signed out.";
}

async function call(method, path, body) {
  const { server, token } = recall("grant");
  const reply = await oauth.protectedResourceRequest(
    token,
    method,
    new URL(server.issuer + path),
    new Headers({ "Content-Type": "application/json" }),
    JSON.stringify(body),
    optionsFor(server.issuer),
  );
  const answer = await reply.json();
  if (!reply.ok) throw Object.assign(new Error(answer.detail), { status: reply.status });
  return answer;
}

function choose(view) {
  const rank = view.played.at(-1)?.[0];
  return view.legal_moves.find((move) => rank && move.card?.[0] === rank) ?? view.legal_moves[0];
}

async function playMatch() {
  let view = await call("POST", "/v1/matches", { ruleset: "classic" });
  const path = `/v1/matches/${view.id}`;
  while (view.status === "playing") {
    byId("status").textContent = `Playing: ${view.score.home}-${view.score.away}`;
    if (view.legal_moves.length) await call("POST", `${path}/moves`, choose(view));
    else await call("GET", `${path}/events?after=${view.version}&wait=10`);
    view = await call("GET", path);
  }
  return `Final score: ${view.score.home}-${view.score.away}`;
}

function explain(error) {
  if (error.error === "access_denied") return "You did not allow it.";
  if (error.status !== 401) return `That failed: ${error.message}`;
  remember("grant", null);
  return "This app’s access has ended. Sign in again.";
}

async function show(outcome) {
  byId("status").textContent = await outcome.catch(explain);
  byId("connect").hidden = Boolean(recall("grant"));
  byId("connected").hidden = !recall("grant");
}

byId("connect").addEventListener("submit", (event) => {
  event.preventDefault();
  show(beginSignIn());
});
byId("play").addEventListener("click", () => show(playMatch()));
byId("leave").addEventListener("click", () => show(signOut()));

const attempt = location.search && recall("attempt");
show(attempt ? finishSignIn(attempt) : Promise.resolve(""));
