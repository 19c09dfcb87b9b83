// Play one match against the house: node examples/bot.mjs [URL] [classic|pub]
// It needs Node 18 or later, and no packages.

import { randomUUID } from "node:crypto";

const [url = "http://127.0.0.1:8000", ruleset = "classic"] = process.argv.slice(2);
const TRIES = 30;
let token;

// Every try of a request has the same Idempotency-Key, so a lost reply does nothing twice.
async function call(method, path, body) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": randomUUID() };
  if (token) headers.Authorization = `Bearer ${token}`;
  for (let tries = 1; ; tries++) {
    let seconds = 1;
    try {
      const signal = AbortSignal.timeout(15_000);
      const request = { method, headers, signal, body: JSON.stringify(body) };
      const reply = await fetch(url.replace(/\/$/, "") + path, request);
      if (reply.ok) return await reply.json();
      seconds = Number(reply.headers.get("Retry-After")) || 1;
      throw Object.assign(new Error(await reply.text()), { status: reply.status });
    } catch (error) {
      const willPass = [undefined, 429, 502, 503, 504].includes(error.status);
      if (!willPass || tries === TRIES) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

function choose(view) {
  const rank = view.played.at(-1)?.[0];
  return view.legal_moves.find((move) => rank && move.card?.[0] === rank) ?? view.legal_moves[0];
}

({ token } = await call("POST", "/v1/players", { name: "JavaScript example", bot: true }));
let match = await call("POST", "/v1/matches", { ruleset });
while (match.status === "playing") {
  const turns = await call("GET", "/v1/me/turns?wait=1");
  for (const view of turns.items) {
    const move = { ...choose(view), version: view.version };
    await call("POST", `/v1/matches/${view.id}/moves`, move).catch((error) => {
      if (error.status !== 409) throw error; // which only means that the match has moved on
    });
  }
  if (!turns.items.length) match = await call("GET", `/v1/matches/${match.id}`);
}
console.log(`Final score: ${match.score.home}-${match.score.away}`);
