// A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of.
// It reads a line of JSON for each turn, and answers with a line. See docs/protocol.md.
//
// On your machine, with Node.js:  cardhockey bot check bot.js --no-sandbox
// For a server, with Javy:        javy build bot.js -o bot.wasm
//                                 cardhockey bot check bot.wasm
//                                 cardhockey bot submit bot.wasm
//
// Each seat of each match gets its own run of this file, so variables are a safe place for notes.
// Print with console.error, because standard output is for answers.

// view.legal_moves  such as {type: "play", seat: 0, card: "AH"}
// view.played       this period's cards, in order from seat view.leader
// view.match_rank   the rank that matches now, or null
// seed              a random number. Use no other, and the match can be reproduced
function choose(view, seed) {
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

// Javy and Node.js have the same two calls, in different places.
const io = globalThis.Javy?.IO ?? (process.getBuiltinModule ?? require)("node:fs");
const chunk = new Uint8Array(4096);
let unread = "";
for (let size; (size = io.readSync(0, chunk)) > 0; ) {
  const lines = (unread + new TextDecoder().decode(chunk.subarray(0, size))).split("\n");
  unread = lines.pop();
  for (const line of lines) {
    const { view, seed } = JSON.parse(line);
    io.writeSync(1, new TextEncoder().encode(JSON.stringify(choose(view, seed)) + "\n"));
  }
}
