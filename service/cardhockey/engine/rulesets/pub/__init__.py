"""The pub game: pass, steal and score the puck, with drinks and a Zamboni driver."""
