// A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of.
//
// Each seat of each match gets its own run of this file, so variables are a safe place for notes.
// What you print with console.log goes to the bot's log.

type Card = string; // a rank and a suit, such as "AH" or "TS"
type Play = { type: "play"; seat: number; card: Card };
type Move =
  | Play
  | { type: "deal"; seat: number; size: number }
  | { type: "clean_ice"; seat: number };

/** The main parts of what a seat can see. */
interface View {
  ruleset: "classic" | "pub";
  legal_moves: Move[];
  turn: number; // your seat. Seats 0 and 2 are home
  seats: { seat: number; team: "home" | "away"; cards: number; hand: Card[] | null }[];
  played: Card[]; // this period's cards, in order from seat `leader`
  leader: number;
  match_rank: string | null; // the rank that matches now
  period: number;
  score: { home: number; away: number };
}

// `seed` is a random whole number, which is the same whenever the match is repeated.
export function choose(view: View, seed: number): Move {
  const plays = view.legal_moves.filter((move): move is Play => move.type === "play");
  if (plays.length === 0) {
    // In the pub game, a deal or cleaning the ice.
    return view.legal_moves[seed % view.legal_moves.length];
  }

  // The more copies of a rank you hold, the fewer the next seat can answer with.
  // Copies in view.played are out of its reach too: count them, and this bot gets better.
  const worth = ({ card: [rank] }: Play) =>
    rank === view.match_rank ? 5 : plays.filter(({ card }) => card[0] === rank).length;
  const most = Math.max(...plays.map(worth));
  const best = plays.filter((play) => worth(play) === most);
  return best[seed % best.length];
}
