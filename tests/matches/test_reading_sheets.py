"""How a process reads a sheet that is longer than one reply of Redis's."""

from cardhockey.matches.rules.sheets import Sheet, rows_of
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.store import sheets
from tests.rig import id_of


def test_a_sheet_is_decoded_a_part_at_a_time_and_each_row_once(rig, me, monkeypatch):
    me.resign(match := me.create(seats=["me", *["bot:random"] * 3]))
    outcome, store = outcome_of(rig.service.matches.get(id_of(match))), rig.service.matches.sheets
    decoded, decode, size = [], Sheet.of, 0
    monkeypatch.setattr(sheets, "_AT_ONCE", 3)
    monkeypatch.setattr(Sheet, "of", lambda rows: decoded.append(decode(rows)) or decoded[-1])
    for more in 7, 0, 2, 1, 5, 6:
        rows = [rows_of(outcome, size + number)[0] for number in range(more)]
        size += more
        rig.service.db.write(store.adding("long", rows))
        assert store.read("long")["number"].tolist() == list(range(size))
    assert max(map(len, decoded)) == 3
    assert sum(map(len, decoded)) == size
