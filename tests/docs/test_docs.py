"""The reference is current, and every link leads somewhere."""

import re
from functools import cache
from runpy import run_path

import pytest

from tests.docs.examples import PAGES, ROOT

LINKED = [*PAGES, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("benchmarks/results/*.md"))]


def test_the_reference_is_current():
    made = run_path(str(ROOT / "scripts/reference.py"))["pages"]()
    kept = {file: file.read_text(encoding="utf-8") for file in ROOT.glob("docs/reference/*")}
    stale = sorted(file.name for file in {*made, *kept} if made.get(file) != kept.get(file))
    assert stale == [], "Run scripts/reference."


@cache
def anchors_of(file):
    titles = re.findall("^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("file", LINKED, ids=lambda file: file.name)
def test_every_link_leads_somewhere(file):
    def leads_somewhere(target, anchor):
        linked = file.parent / target if target else file
        return linked.exists() and (not anchor or anchor in anchors_of(linked))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", file.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []
