// Play a match of each game against the house: npm run example -- [URL]
// api.d.ts is generated from openapi.yaml, so the compiler checks every request and every reply.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Match = Schemas["Match"];

function succeeded<T>(reply: { data?: T; error?: Schemas["Problem"] }): T {
  if (reply.data === undefined) throw new Error(reply.error?.detail ?? "The reply is empty.");
  return reply.data;
}

/** The rank that scores, or that carries a run on. The `ruleset` says which board this is. */
function wantedRank(board: Schemas["Board"]): string | null {
  return board.ruleset === "classic" ? board.match_rank : (board.ice.at(-1)?.charAt(0) ?? null);
}

function choose(match: Match): Schemas["LegalMove"] | undefined {
  const moves: Schemas["LegalMove"][] = match.legal_moves;
  const rank = wantedRank(match);
  return moves.find((move) => move.type === "play" && move.card[0] === rank) ?? moves[0];
}

/** Each `type` of event has its own fields. */
function describe(event: Schemas["Event"]): string | null {
  switch (event.type) {
    case "card_played":
      return event.call === "goal" ? `Seat ${event.seat} scores with ${event.card}` : null;
    case "match_finished":
      return `Final score: ${event.score.home}-${event.score.away}`;
    default:
      return null;
  }
}

const baseUrl = (process.argv[2] ?? "http://127.0.0.1:8000").replace(/\/$/, "");
const anyone = createClient<paths>({ baseUrl });
const player = succeeded(
  await anyone.POST("/v1/players", { body: { name: "TypeScript example" } }),
);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.token}` } });

async function play(ruleset: Match["ruleset"]): Promise<void> {
  let match: Match = succeeded(await api.POST("/v1/matches", { body: { ruleset } }));
  const path = { match_id: match.id };
  console.log(`A ${match.ruleset} match: ${match.id}`);
  for (let after = 0; match.status === "playing" || after < match.version;) {
    const move = choose(match);
    if (move) {
      const body = { ...move, version: match.version };
      const reply = await api.POST("/v1/matches/{match_id}/moves", { params: { path }, body });
      if (reply.response.status !== 409) succeeded(reply); // 409: the match has moved on
    }
    const params = { path, query: { after, wait: 30 } };
    const news = succeeded(await api.GET("/v1/matches/{match_id}/events", { params }));
    if (typeof news === "string") throw new Error("A stream came in place of JSON.");
    for (const line of news.events.map(describe)) if (line) console.log(line);
    after = news.version;
    match = succeeded(await api.GET("/v1/matches/{match_id}", { params: { path } }));
  }
}

await play("classic");
await play("pub");
