"""The lobby, play, clocks, replays and history."""
