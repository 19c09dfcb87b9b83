"""The browser has words for every refusal. tests/web/test_refusals.py reads what they say."""

import re
from pathlib import Path

import cardhockey
from tests.contract import description

SCRIPTS = Path(cardhockey.__file__).parent / "web" / "js"


def worded(table):
    text = (SCRIPTS / "refusals" / table).read_text(encoding="utf-8")
    return set(re.findall(r"^  (\w+):", text, re.MULTILINE))


def fields_of_changes():
    """The names in the body or the query of any request that changes something."""
    document = description()
    for path, operations in document["paths"].items():
        for method in operations.keys() & {"post", "patch", "put"}:
            operation = operations[method]
            parameters = operation.get("parameters", ())
            yield from (each["name"] for each in parameters if each.get("in") == "query")
            if path.endswith(("/replays", "/faults")):  # a file, and a route for programs
                continue
            for content in operation.get("requestBody", {}).get("content", {}).values():
                name = content.get("schema", {}).get("$ref", "").rpartition("/")[2]
                yield from document["components"]["schemas"].get(name, {}).get("properties", ())


def test_every_code_has_words():
    examples = description()["components"]["examples"].values()
    codes = {each["value"]["code"] for each in examples if "detail" in each["value"]}
    assert {"seat_taken", "ladder_closed"} < codes
    assert codes - worded("codes.js") == set()


def test_every_field_that_the_page_names_has_words():
    scripts = (path for path in SCRIPTS.rglob("*.js") if path.parent.name != "refusals")
    code = re.sub(
        r"/\*.*?\*/|// [^\n]*", "", "".join(each.read_text("utf-8") for each in scripts), flags=re.S
    )
    sent = set(fields_of_changes()) & set(re.findall(r"\w+", code))
    assert {"name", "matches_per_pairing"} < sent
    assert sent - worded("fields.js") == set()
