// A Card Hockey bot. It matches when it can, and otherwise plays the rank it holds most of.
// It reads a line of JSON for each turn, and answers with a line. See docs/protocol.md.
//
// On your machine:  cc -O2 bot.c -o bot.bin
//                   cardhockey bot check bot.bin --no-sandbox
// For a server:     clang --target=wasm32-wasi -O2 -s bot.c -o bot.wasm
//               or  zig cc -target wasm32-wasi -O2 -s bot.c -o bot.wasm
//                   cardhockey bot check bot.wasm
//                   cardhockey bot submit bot.wasm
//
// Each seat of each match gets its own run of this program, so variables are a safe place for
// notes. Print to stderr, because stdout is for answers.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What follows `key` in the text, or NULL. A turn has no spaces, so no JSON library is needed.
static const char *after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? found + strlen(key) : NULL;
}

static void answer(const char *turn) {
    unsigned moves, seed; // use no other random number, and the match can be reproduced
    if (sscanf(turn, "{\"moves\":%u,\"seed\":%u", &moves, &seed) != 2) exit(1);
    const char *match_rank = after(turn, "\"match_rank\":\""); // NULL if no rank matches

    const char *cards[52]; // each is a rank and a suit, such as AH
    unsigned count = 0;
    for (const char *at = after(turn, "\"legal_moves\":"); (at = after(at, "\"card\":\""));)
        cards[count++] = at;
    if (count == 0) { // in the pub game, a deal or cleaning the ice
        printf("%u\n", seed % moves);
        return;
    }

    // The more copies of a rank you hold, the fewer the next seat can answer with.
    // Copies in "played" are out of its reach too: count them, and this bot gets better.
    const char *best[52];
    unsigned most = 0, ties = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned worth = 0;
        for (unsigned j = 0; j < count; j++) worth += *cards[j] == *cards[i];
        if (match_rank && *match_rank == *cards[i]) worth = 5;
        if (worth > most) most = worth, ties = 0;
        if (worth == most) best[ties++] = cards[i];
    }
    printf("{\"type\":\"play\",\"card\":\"%.2s\"}\n", best[seed % ties]);
}

int main(void) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        answer(line);
        fflush(stdout);
    }
    free(line);
}
