import subprocess
import sys
from hashlib import sha256
from random import Random

import pytest

from cardhockey.bots.expert.search import ExpertBot
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.engine import Create, Score, advance
from tests.bots.matches import TERMS, card_turns, classic_steps, own_view, steps_of


def margin(opponent, seed, variant):
    """The expert's goal difference over one deal, played from both sides."""
    at_home = steps_of(f"expert {opponent}", seed, variant)[-1].match.score
    away = steps_of(f"{opponent} expert", seed, variant)[-1].match.score
    return at_home.home - at_home.away + away.away - away.home


@pytest.mark.parametrize(
    ("opponent", "variant", "goals"),
    [("counter", "classic", 10), ("random", "classic", 40), ("random", "pub", 4)],
)
def test_it_outscores_the_simple_bots(opponent, variant, goals):
    assert margin(opponent, "a", variant) >= goals


@pytest.mark.parametrize(
    ("variant", "digest"),
    [("classic", "da286d58b204"), ("pub", "dd39ca78624b"), ("pub-lapsing", "e81faac8fc97")],
)
def test_a_seed_gives_the_same_match_on_every_machine(variant, digest):
    """The digests change with the weights, the search and the bots' randomness."""
    steps = steps_of("expert counter expert random", "face-off", variant)
    assert not any(place.faults for place in steps[-1].match.places)
    cards = " ".join(card for _, card in card_turns(steps))
    assert sha256(cards.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("variant", TERMS)
def test_a_move_does_not_depend_on_what_the_instance_saw_before(variant):
    veteran = HOUSE_BOTS["expert"].make()
    for match, _ in list(card_turns(steps_of("counter", "memory", variant)))[::9]:
        seen = own_view(match)
        assert veteran.choose(seen, Random(1)) == ExpertBot().choose(seen, Random(1))


def test_it_leads_a_rank_that_nobody_can_match():
    hands = ["7777A2345689T", "A2345689TJQKK", "A2345689TJJQK", "A2345689TJQQK"]
    seen = own_view(classic_steps(hands)[-1].match)
    assert ExpertBot().choose(seen, Random(0)).card[0] == "7"


@pytest.mark.parametrize("dealt", [(), (4,), (5,), (4, 4), (4, 5), (5, 4)])
@pytest.mark.parametrize("variant", ["pub", "pub-lapsing"])
def test_it_deals_a_legal_size_whoever_dealt_before(variant, dealt):
    match = advance(None, Create(seed="deal", **TERMS[variant])).match
    seen = own_view(match._replace(board=match.board._replace(hand_sizes=dealt)))
    assert ExpertBot().choose(seen, Random(0)) in seen.legal_moves


def test_a_view_that_cannot_be_is_refused():
    seen = own_view(advance(None, Create(seed="twice")).match)
    with pytest.raises(ValueError, match="appears twice"):
        ExpertBot().choose(seen._replace(played=seen.hand[:4]), Random(0))


def test_the_score_sways_it_only_in_the_last_period():
    def moves(period, score):
        views = [own_view(match)._replace(period=period, score=score) for match, _ in turns]
        return [ExpertBot().choose(seen, Random(0)) for seen in views]

    turns = list(card_turns(steps_of("counter", "risk")))[::4]
    assert moves(1, Score(2, 0)) == moves(1, Score(0, 2))
    assert moves(3, Score(2, 0)) != moves(3, Score(0, 2))


def test_listing_bots_and_reading_analyses_need_no_numpy():
    imports = "import sys, cardhockey.bots.house, cardhockey.bots.analysis"
    check = "sys.exit('numpy' in sys.modules or 'numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", f"{imports}; {check}"], check=True)
