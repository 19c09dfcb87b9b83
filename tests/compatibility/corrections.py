"""The results that a release got wrong, and that today's code puts right in its stored data.

All else must be served as it was.
"""

RETURNER = "let back in"


def apply(path, new, old, first, second, third):
    """What is served today and what was, made fit to be compared."""
    if path in (first.paths["running"], f"{first.paths['running']}/standings.csv"):
        *_, above, last = old["standings"] if isinstance(old, dict) else old
        last["rank"] = above["rank"]  # they are level, and it has not finished
    if path.endswith("/roster"):  # its tokens are no longer worked out again
        old["items"] = [row | {"token": None} for row in old["items"]]
    if path == f"{third.paths['classic']}/analysis":  # its words now give tenths of a goal
        del old["summary"]
    if not path.startswith("/v1/ladders/"):
        return new, old
    if path.endswith("/grades.csv") and isinstance(old, list):
        _share_ranks([row for row in old if row["ladder_rank"]], "ladder_rank", "ladder_rating")
    elif "standings" in old:
        _share_ranks(old["standings"], "rank", "rating")
    if path.startswith(second.paths["open ladder"]):
        new, old = (_without_the_returner(each, second) for each in (new, old))
    return new, old


def version_that_came_back(second):
    ladder = second.paths["open ladder"]
    [page] = (p for p in second.pages if (p["as"], p["path"]) == (RETURNER, f"{ladder}/versions"))
    [version] = page["reply"]["items"]
    return version["id"]


def _share_ranks(rows, rank, rating):
    """On a ladder, equal ratings had different ranks."""
    for row in rows:
        row[rank] = min(each[rank] for each in rows if each[rating] == row[rating])


def _without_the_returner(value, second):
    """A student who was let back in had lost their version. Its return is checked by itself."""
    if isinstance(value, dict):
        kept = value.keys() - {"level_with_next"}  # which tells of the student's row too
        return {name: _without_the_returner(value[name], second) for name in kept}
    if not isinstance(value, list):
        return value
    theirs = second.ids[RETURNER], version_that_came_back(second)
    rows = [row for row in value if not any(each in str(row) for each in theirs)]
    for column in "rank", "ladder_rank":  # close the gap that the student's row leaves
        ranked = [row for row in rows if isinstance(row, dict) and row.get(column)]
        ranks = [int(row[column]) for row in ranked]
        for row, rank in zip(ranked, ranks, strict=True):
            row[column] = 1 + sum(other < rank for other in ranks)
    return [_without_the_returner(row, second) for row in rows]
