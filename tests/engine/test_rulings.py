import pytest

from cardhockey.engine import (
    advance,
    commitment_of,
    move_from_json,
    parse_card,
    shuffle,
    view,
    view_to_json,
)
from tests.engine.games import RULINGS, facts, start


@pytest.mark.parametrize("case", RULINGS["shuffles"], ids=lambda case: str(case["period"]))
def test_a_deck_follows_from_its_seed(case):
    assert commitment_of(case["seed"]) == case["commitment"]
    assert " ".join(shuffle(case["seed"], case["period"])) == case["deck"]


@pytest.mark.parametrize("case", RULINGS["cases"], ids=lambda case: case["name"])
def test_ruling(case):
    match = start(case["ruleset"], tuple(case["deck"].split()), options=case["options"])
    for step in case["steps"]:
        events, match = advance(match, move_from_json(step["move"]))
        if "call" in step:
            assert events[0].call == step["call"], step
    seen = facts(view_to_json(view(match)))
    assert {name: seen[name] for name in case["then"]} == case["then"]


@pytest.mark.parametrize(
    "text", ["TH", "th", "10h", " 10 H ", "10♥", "10♥\ufe0f", "T♡", "\uff34\uff28"]
)
def test_a_card_is_read_as_people_type_it(text):
    assert parse_card(text) == "TH"


@pytest.mark.parametrize("text", ["", "1H", "HT", "T", "THS", "11H", "joker"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_card(text)
