// A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of.
//
// Each seat of each match gets its own run of this file, so variables are a safe place for notes.
// What you print with console.log goes to the bot's log.

// view.legal_moves  such as {type: "play", seat: 0, card: "AH"}
// view.played       this period's cards, in order from seat view.leader
// view.match_rank   the rank that matches now, or null
// seed              a random whole number, which is the same whenever the match is repeated
export function choose(view, seed) {
  const plays = view.legal_moves.filter((move) => move.type === "play");
  if (plays.length === 0) {
    // In the pub game, a deal or cleaning the ice.
    return view.legal_moves[seed % view.legal_moves.length];
  }

  // The more copies of a rank you hold, the fewer the next seat can answer with.
  // Copies in view.played are out of its reach too: count them, and this bot gets better.
  const worth = ({ card: [rank] }) =>
    rank === view.match_rank ? 5 : plays.filter(({ card }) => card[0] === rank).length;
  const most = Math.max(...plays.map(worth));
  const best = plays.filter((play) => worth(play) === most);
  return best[seed % best.length];
}
