"""How the browser client's files are sent."""

import gzip
import re
from urllib.parse import urljoin

from cardhockey.http import assets


def addresses_in(rig):
    return re.findall(r'"(static/[^"]+)"', rig.anyone.get("/"))


def imports_of(rig, address):
    found = re.findall(r'^(?:import|}).* "(\.[^"]+)";$', rig.anyone.get(address), re.MULTILINE)
    return {urljoin(address, each) for each in found}


def test_the_page_is_asked_for_each_time_and_its_files_are_kept_for_good(rig):
    page = rig.anyone.send("GET", "/")
    assert page.headers["Cache-Control"] == "no-cache"
    rig.anyone.get("/", headers={"If-None-Match": page.headers["ETag"]}, expect=304)
    for address in addresses_in(rig):
        plain = rig.anyone.send("GET", f"/{address}")
        packed = rig.anyone.send("GET", f"/{address}", headers={"Accept-Encoding": "gzip"})
        assert plain.headers["Cache-Control"].endswith("immutable")
        assert (packed.content_encoding, gzip.decompress(packed.data)) == ("gzip", plain.data)
        assert b'@import "' not in plain.data


def test_no_import_waits_for_another(rig):
    first = {f"/{each}" for each in addresses_in(rig) if each.endswith(".js")}
    assert set().union(*(imports_of(rig, each) for each in first)) <= first
    assert not any(each.endswith("/table.js") for each in first)
    named = imports_of(rig, f"/{assets.folder()}js/screens/match.js")
    assert set().union(*(imports_of(rig, each) for each in named)) <= named


def test_a_page_from_another_release_gets_pictures_and_no_screen(rig):
    stale = "/static/0123456789ab"
    assert rig.anyone.send("GET", f"{stale}/art/icon.svg").headers["Cache-Control"] == "no-store"
    rig.anyone.get(f"{stale}/js/screens/lobby.js", expect=404)
