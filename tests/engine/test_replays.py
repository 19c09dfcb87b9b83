import copy
import json
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhockey.engine import DECK, Refusal, parse_card, read_replay, replay_to_json, verify
from cardhockey.engine.documents import Unreadable, read_json
from cardhockey.engine.events import CALLS
from cardhockey.engine.forms import event_from_json
from cardhockey.engine.replays import UnsoundReplay, replay_from_json
from tests.engine.games import VARIANTS, random_steps, replay_of

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(max_size=6)
    | st.sampled_from([*DECK[:3], "goal", "open", "player:x", "card_played", "pub", "timeout"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=5,
)


def document(ruleset="classic", options=None, seed=0):
    return replay_to_json(replay_of(random_steps(ruleset, options or {}, seed)))


SOUND = document() | {"names": {"x": "Trois-Rivières"}}
PUB = document("pub")
TEXT = json.dumps(SOUND, ensure_ascii=False, indent=2)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def changed(original, path, value):
    """A copy with one value changed. What is off the path is shared."""
    if not path:
        return value
    new = copy.copy(original)
    new[path[0]] = changed(original[path[0]], path[1:], value)
    return new


def complaint(broken):
    with pytest.raises(UnsoundReplay) as caught:
        verify(replay_from_json(broken))
    return str(caught.value)


@pytest.mark.parametrize(("ruleset", "options"), VARIANTS)
def test_verifying_plays_the_same_match_again(ruleset, options):
    steps = random_steps(ruleset, options, 3)
    assert verify(replay_from_json(replay_to_json(replay_of(steps)))) == steps


@pytest.mark.parametrize(("ruleset", "options"), VARIANTS)
def test_any_one_change_of_a_card_call_or_score_is_caught(ruleset, options):
    rng, sound = Random(1), document(ruleset, options, seed=2)
    others = {
        "card": DECK,
        "hands": DECK,
        "call": [None, *CALLS],
        "score": range(40),
        "seat": range(4),
        "winner": ["home", "away", "draw"],
        "drinks": range(4),
        "puck": [None, "home", "away"],
    }
    spots = {name: [] for name in others}
    for path, value in leaves(sound):
        # Who touched the ice is a free choice, which the next event then has to agree with.
        if (
            len(path) > 2
            and path[2] in others
            and sound["events"][path[1]]["type"] != "ice_touched"
        ):
            spots[path[2]].append((path, value))
    for name, found in spots.items():
        for path, value in rng.sample(found, min(len(found), 20)):
            other = rng.choice([each for each in others[name] if each != value])
            said = complaint(changed(sound, path, other))
            # Another card from the same hand is a legal move, and shows only later.
            assert name == "card" or said.startswith(f"Event {path[1] + 1} "), (path, said)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (
            ("events", 0, "seed"),
            "another",
            "Event 1 (match_created) is wrong: the seed does not match",
        ),
        (("events", 0, "revision"), 2, "knows revision 1 of the classic rules, not revision 2"),
        (
            ("events", 2, "hands", 1),
            list(DECK[:13]),
            "Event 3 (cards_dealt) is wrong: the deck gives seat 1",
        ),
        (("events", 3, "call"), "goal", 'Event 4 (card_played) is wrong: its call is "goal", but'),
        (("events", 9, "card"), "1X", "event 10.card: '1X' is not a card"),
        (("events", 9, "at"), "yesterday", "event 10.at: 'yesterday' is not a time"),
        (("events",), SOUND["events"][:100], "stops after event 100, before the match is over"),
        (("events",), SOUND["events"][:-1], "stops after event 166"),
        (
            ("events",),
            SOUND["events"] + SOUND["events"][3:4],
            "Event 168 (card_played) is wrong: The match is over",
        ),
        (("format",), 2, "this release reads format 1, not 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_complaint_names_the_place_and_the_cause(path, value, said):
    assert said in complaint(changed(SOUND, path, value))


def lower_cards(value):
    for path, leaf in leaves(value):
        if leaf in DECK and path[2] != "countries":
            value = changed(value, path, leaf.lower().replace("t", "10"))
    return value


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(TEXT.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(TEXT.encode("cp1252"), id="Windows code page"),
        pytest.param(json.dumps(SOUND, indent="\t", sort_keys=True).encode(), id="reordered"),
        pytest.param(json.dumps(lower_cards(SOUND)).encode(), id="lower case"),
        pytest.param(TEXT.replace('"seat": 2', '"seat": 2.0').encode(), id="floats"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert read_replay(saved) == replay_from_json(SOUND)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_said_to_be_cut(encoding):
    whole = TEXT.encode(encoding)
    for end in range(4, 1600):
        with pytest.raises(Unreadable, match=r"stops short at line \d+"):
            read_replay(whole[:end])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "nothing in it"),
        (b"[" * 100_000, "nested more than 16"),
        (b'{"a": NaN}', "NaN is not a JSON number"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (b'"\\ud800"', "half of a character"),
        (b'"\xed\xa0\x80"', "Byte 1 is not utf-8"),
        (b"1" * 5000, "too many digits"),
        (b"{'a': 1}", "not JSON at line 1, column 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_json_is_explained(data, said):
    with pytest.raises(Unreadable, match=said):
        read_json(data)


_PATHS = sorted(
    {
        path[:n]
        for path, _ in leaves(changed(PUB, ("events",), PUB["events"][:12]))
        for n in range(5)
    },
    key=str,
)


@settings(max_examples=500)
@given(st.sampled_from(_PATHS), JSON)
def test_no_value_anywhere_in_a_replay_crashes_the_verifier(path, value):
    with suppress(Refusal):
        assert verify(replay_from_json(changed(PUB, path, value)))[-1].match.over


@settings(max_examples=300)
@given(st.binary(max_size=40) | st.text('[]{}",:\\u0d8 aNe-.', max_size=30).map(str.encode))
def test_no_bytes_crash_the_reader(data):
    with pytest.raises(Refusal):
        read_replay(data)


@given(st.text(max_size=5))
def test_any_text_is_a_card_or_refused(text):
    with suppress(ValueError):
        assert parse_card(text) in DECK


def test_a_padded_card_is_read_but_its_text_is_not_kept():
    padded = "AH".ljust(100_000)
    holders = sys.getrefcount(padded)
    assert event_from_json({"type": "card_played", "seat": 0, "card": padded}).card == "AH"
    assert sys.getrefcount(padded) == holders
