// This is compiled and never run. Each @ts-expect-error fails the build if its line is allowed, so
// the types cannot become loose unnoticed.

import type { components, operations } from "./api.js";

type Schemas = components["schemas"];
type Card = Schemas["Card"];

export function matches(match: Schemas["Match"]): Card[] {
  // @ts-expect-error: only a pub match has ice
  match.ice;
  if (match.ruleset === "pub") {
    const board: Schemas["PubBoard"] = match;
    const lapses: boolean = match.options.puck_lapses;
    const drinks: number[] = match.seats.map((seat) => seat.drinks);
    // @ts-expect-error: only a classic match has a table
    match.table;
    return lapses && drinks ? board.ice : [];
  }
  const board: Schemas["ClassicBoard"] = match;
  // @ts-expect-error: a ten is T
  board.match_rank === "10";
  // @ts-expect-error: no such status
  match.status === "over";
  return match.legal_moves.map((move) => move.card); // its only moves are cards
}

export function events(event: Schemas["Event"]): Card | number {
  // @ts-expect-error: not every event has a card
  event.card;
  // @ts-expect-error: no such type
  event.type === "goal";
  if (event.type !== "card_played") return event.version;
  // @ts-expect-error: no such call
  event.call === "offside";
  // @ts-expect-error: no such card
  event.card === "1H";
  return event.card;
}

export function tournamentEvents(event: Schemas["TournamentEvent"]): string[] {
  // @ts-expect-error: not every event has results
  event.results;
  return event.type === "matches_finished" ? event.results.map((match) => match.id) : [];
}

export function notices(notice: Schemas["Notice"]): string {
  // @ts-expect-error: not every notice is about a match
  notice.match_id;
  return notice.kind === "match_ended" ? notice.match_id : notice.cursor;
}

export function messages(message: Schemas["ServerMessage"]): Schemas["ClientMessage"] | string {
  switch (message.type) {
    case "turn": {
      const {
        id,
        version,
        legal_moves: [move],
      } = message.match;
      return move ? { type: "move", id: 1, match_id: id, move: { ...move, version } } : id;
    }
    case "events":
      return message.events.map(events).join();
    case "tournament_events":
      return message.events.flatMap(tournamentEvents).join();
    case "ladder_events":
      return message.events.map((event) => event.type).join();
    case "notice":
      // @ts-expect-error: not every notice is about a ladder
      message.ladder_id;
      return message.kind === "ladder_ended" ? message.ladder_id : notices(message);
    case "changed":
      return message.match_id ?? "me";
    case "accepted":
      // @ts-expect-error: only a refusal has a problem
      message.problem;
      return { type: "ping" };
    case "refused":
      return message.problem.code;
  }
}

export const moves: Schemas["Move"][] = [
  { type: "resign" },
  // @ts-expect-error: a play needs a card
  { type: "play" },
  // @ts-expect-error: a deal has a size, and no card
  { type: "deal", size: 4, card: "TH" },
];

// @ts-expect-error: a move needs its match
export const homeless: Schemas["ClientMessage"] = { type: "move", move: { type: "resign" } };

// A field that has a default may be left out.
export const registration: Schemas["Registration"] = { name: "Ada" };

export const queries: operations["list_my_matches"]["parameters"]["query"][] = [
  { status: "playing" },
  { status: ["waiting", "playing"] },
  // @ts-expect-error: no such status
  { status: ["over"] },
];
