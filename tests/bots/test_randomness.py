import copy
import pickle
from collections import Counter
from hashlib import blake2b
from random import Random

import pytest

from cardhockey.bots.randomness import SeededRandom, rng_for
from tests.kit.samples import position


def test_randomness_is_a_digest_of_the_seat_the_cards_played_and_the_seed():
    digest = blake2b(b"1:60:sample").digest()[:32]
    assert rng_for(position(60), 1).random() == Random(int.from_bytes(digest)).random()


def test_randomness_differs_by_seat_move_and_seed():
    cases = [(position(), 0), (position(), 1), (position(1), 0), (position(seed="other"), 0)]
    assert len({rng_for(*case).random() for case in cases}) == 4


def test_the_first_choice_is_even_and_says_nothing_of_the_second():
    rngs = (SeededRandom(Random(seed).getrandbits(256)) for seed in range(9_000))
    counts = Counter(rng.choice("abc") + rng.choice("abc") for rng in rngs)
    assert len(counts) == 9
    assert all(900 < count < 1_100 for count in counts.values())


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.randrange(10**9),
        lambda rng: rng.sample(range(52), 13),
        lambda rng: rng.choices(range(52), k=13),
        lambda rng: [rng.gauss() for _ in range(3)],
        lambda rng: rng.randbytes(8),
        lambda rng: (rng.random(), rng.choice(range(10**9))),
        lambda rng: (rng.seed(5), rng.choice(range(10**9))),
        lambda rng: (rng.setstate(Random(5).getstate()), rng.choice(range(10**9))),
        lambda rng: rng.getstate(),
    ],
)
def test_every_other_draw_is_the_standard_generators(draw):
    assert draw(SeededRandom(77)) == draw(Random(77))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda rng: pickle.loads(pickle.dumps(rng))]
)
@pytest.mark.parametrize(
    "begin", [lambda rng: None, lambda rng: rng.choice("abc"), lambda rng: rng.gauss()]
)
def test_a_copy_and_its_original_draw_what_the_original_would_have(clone, begin):
    def draws(rng):
        return rng.origin, rng.choice(range(10**9)), rng.gauss(), rng.choice(range(10**9))

    original, uncopied = SeededRandom(77), SeededRandom(77)
    begin(original)
    begin(uncopied)
    twin = clone(original)
    assert draws(twin) == draws(original) == draws(uncopied)


def test_there_is_no_choice_among_nothing():
    with pytest.raises(IndexError):
        SeededRandom(77).choice([])
