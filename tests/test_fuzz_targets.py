"""A little of what benchmarks/fuzz does for longer: damaged inputs are read or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz.targets import TARGETS

SPLICES = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=8)), max_size=4)


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
@settings(max_examples=100)
@given(choices=st.data(), splices=SPLICES)
def test_a_damaged_input_raises_nothing_but_a_refusal(target, choices, splices):
    data = bytearray(choices.draw(st.sampled_from(target.seeds)))
    for share, length, piece in splices:
        start = int(share * len(data))
        data[start : start + length] = piece
    target.run(bytes(data))
