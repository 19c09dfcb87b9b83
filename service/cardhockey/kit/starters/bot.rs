// A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of.
// It reads a line of JSON for each turn, and answers with a line. See docs/protocol.md.
//
// On your machine:  rustc -O bot.rs -o bot.bin
//                   cardhockey bot check bot.bin --no-sandbox
// For a server:     rustup target add wasm32-wasip1
//                   rustc -O -C strip=symbols --target wasm32-wasip1 bot.rs -o bot.wasm
//                   cardhockey bot check bot.wasm
//                   cardhockey bot submit bot.wasm
// Before Rust 1.78, the target is called wasm32-wasi.
//
// Each seat of each match gets its own run of this program, so variables are a safe place for
// notes. Print with eprintln!, because standard output is for answers.

/// What follows `key` in the turn. A turn has no spaces, so no JSON library is needed.
fn after<'a>(turn: &'a str, key: &str) -> Option<&'a str> {
    turn.split_once(key).map(|(_, rest)| rest)
}

fn number(turn: &str, key: &str) -> Option<usize> {
    after(turn, key)?.split(',').next()?.parse().ok()
}

fn choose(turn: &str) -> Option<String> {
    let seed = number(turn, r#""seed":"#)?; // use no other, and the match can be reproduced
    let match_rank = after(turn, r#""match_rank":""#).map(|rest| &rest[..1]);
    let plays = after(turn, r#""legal_moves":"#)?.split(r#""card":""#);
    let cards: Vec<&str> = plays.skip(1).map(|rest| &rest[..2]).collect(); // such as AH
    if cards.is_empty() {
        // In the pub game, a deal or cleaning the ice.
        return Some((seed % number(turn, r#""moves":"#)?).to_string());
    }

    // The more copies of a rank you hold, the fewer the next seat can answer with.
    // Copies in "played" are out of its reach too: count them, and this bot gets better.
    let worth = |card: &str| match &card[..1] {
        rank if Some(rank) == match_rank => 5,
        rank => cards.iter().filter(|held| held.starts_with(rank)).count(),
    };
    let most = cards.iter().map(|card| worth(card)).max()?;
    let best: Vec<_> = cards.iter().filter(|card| worth(card) == most).collect();
    let card = best[seed % best.len()];
    Some(format!(r#"{{"type":"play","card":"{card}"}}"#))
}

fn main() {
    for line in std::io::stdin().lines() {
        let turn = line.expect("the input should be text");
        println!("{}", choose(&turn).expect("the line should be a turn")); // this flushes too
    }
}
