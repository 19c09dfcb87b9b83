"""A game is added in one place, and shows only what it lists."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from cardhockey.engine import Card, Play, plain, redact
from cardhockey.engine.events import CardPlayed, Hidden
from cardhockey.engine.rulesets import EVENT_TYPES, RULESETS, register
from cardhockey.engine.rulesets.classic import Classic


def test_a_third_game_plays_over_http_replays_and_verifies():
    checks = ["-q", "-p", "tests.engine.street", "tests/engine/street_checks.py"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *checks],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (run.returncode, "6 passed" in run.stdout) == (0, True), run.stdout + run.stderr
    assert list(RULESETS) == ["classic", "pub"]


def test_an_event_does_not_inherit_the_right_to_be_shown():
    @dataclass(frozen=True, slots=True)
    class PlayedFaceDown(CardPlayed):
        type = "played_face_down"

    assert redact(PlayedFaceDown(0, "AH"), [0]) == Hidden()


def test_a_new_field_is_hidden_even_with_no_default():
    @dataclass(frozen=True, slots=True, kw_only=True)
    class Drew(CardPlayed):
        shown = CardPlayed.shown
        drawn: Card

    assert redact(Drew(0, "AH", drawn="KS"), [0]) == Drew(0, "AH", drawn=None)


def test_the_two_games_list_all_but_their_secrets():
    lists = {kind: kind.shown for kind in EVENT_TYPES.values()}
    lists |= {type(rules.new_board): rules.shown for rules in RULESETS.values()}
    odd = {kind.__name__: {*plain.fields_of(kind)} ^ {*lists[kind].split()} for kind in lists}
    assert {name: fields for name, fields in odd.items() if fields} == {
        "MatchCreated": {"seed", "decks", "metadata", "ladder"},  # a view shows the last two
        "MatchBranched": {"metadata"},
        "CardsDealt": {"hands"},
    }


def test_a_game_cannot_take_over_the_name_of_a_move():
    class OtherPlay(Play):
        pass

    class Clashing(Classic):
        id = "clashing"
        moves = (OtherPlay,)

    with pytest.raises(ValueError, match="two classes have the type play"):
        register(Clashing())
    assert "clashing" not in RULESETS
