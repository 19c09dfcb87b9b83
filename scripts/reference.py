"""Makes the pages in docs/reference/ from openapi.yaml and from the code's own descriptions."""

import inspect
import re
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Unpack, get_args, get_origin

import click
import yaml

from cardhockey import client
from cardhockey.cli import main
from cardhockey.config import Config, variable_of
from cardhockey.exports.tables import MATCHES, PLAYS
from cardhockey.ladders.routes import grades
from cardhockey.training.encoding import layout

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs/reference"
API = yaml.safe_load((ROOT / "openapi.yaml").read_text(encoding="utf-8"))
SCHEMAS = API["components"]["schemas"]

# The unions of the events page: a heading, and the fields that all of their members have.
UNIONS = {
    "Event": ("A match's events", ["type", "version", "at"]),
    "TournamentEvent": ("A tournament's events", ["type", "version", "at"]),
    "LadderEvent": ("A ladder's events", ["type", "version", "at"]),
    "Notice": ("Notices", ["kind", "cursor", "at"]),
    "ServerMessage": ("What the socket sends", ["type"]),
    "ClientMessage": ("What the socket takes", ["type", "id"]),
}
NO_BOUND = f"at most {2**31 - 1:,}"


def line(text):
    return " ".join((text or "").split())


def codes(names):
    return ", ".join(f"`{name}`" for name in names)


def table(headings, rows):
    cells = (" | ".join(line(cell).replace("|", r"\|") for cell in row) for row in rows)
    return "\n".join(
        [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *(f"| {c} |" for c in cells)]
    )


def name_of(reference):
    return reference.rpartition("/")[2]


def members_of(union):
    mapping = SCHEMAS[union]["discriminator"]["mapping"]
    return {tag: name_of(reference) for tag, reference in mapping.items()}


def type_of(schema):
    if "$ref" in schema:
        name = name_of(schema["$ref"])
        if name in UNIONS:
            anchor = UNIONS[name][0].lower().replace(" ", "-").replace("'", "")
            return f"[{name}](events.md#{anchor})"
        return f"[{name}](http.md#{name.lower()})" if name in OBJECTS else name
    if choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf"):
        return " or ".join(map(type_of, choices))
    if "enum" in schema and len(schema["enum"]) <= 16:
        return ", ".join("null" if each is None else f"`{each}`" for each in schema["enum"])
    kinds = schema.get("type", "any")
    text = " or ".join([kinds] if isinstance(kinds, str) else kinds)
    if "items" in schema:
        text = text.replace("array", f"list of ({type_of(schema['items'])})")
    words = {"minimum": "at least {:,}", "maximum": "at most {:,}"}
    words |= {"maxLength": "at most {:,} characters", "default": "by default {}"}
    bounds = (form.format(schema[key]) for key, form in words.items() if key in schema)
    return ", ".join([text, *(each for each in bounds if each != NO_BOUND)])


def fields_table(heading, described):
    rows = ([f"`{name}`", type_of(schema), meaning] for name, schema, meaning in described)
    return table([heading, "Type", "Meaning"], rows)


def bodies(part):
    for media, body in part.get("content", {}).items():
        yield type_of(body["schema"]) if media == "application/json" else f"`{media}`"


def route(method, path, operation):
    yield f"### {method.upper()} {path}"
    summary, more = operation["summary"], line(operation.get("description"))
    yield f"{summary}. {more.removeprefix(summary + '.')}".strip()
    replies = operation["responses"]
    answers = [
        f"{status} {' or '.join(bodies(reply))}".strip()
        for status, reply in replies.items()
        if status < "400"
    ]
    refusals = [
        code
        for reply in replies.values()
        for code in reply.get("content", {}).get("application/problem+json", {}).get("examples", [])
    ]
    scopes = [f"`{it}`" for way in operation["security"] for it in way.get("token", ())]
    optional = ", to be seen as its player" * ({} in operation["security"])
    parts = {
        "Scope": scopes and " or ".join(scopes) + optional,
        "Body": " or ".join(bodies(operation.get("requestBody", {}))),
        "Replies": "; ".join(answers),
        "Errors": codes(refusals),
    }
    yield "\n".join(f"- {name}: {text}" for name, text in parts.items() if text)
    if query := [each for each in operation.get("parameters", []) if each["in"] == "query"]:
        yield fields_table("Query", ((q["name"], q["schema"], q.get("description")) for q in query))


def http():
    yield "# Routes, errors and objects"
    yield "[The HTTP API](../api.md) explains the conventions that these routes share."
    tags = [tag["name"] for tag in API["tags"]]
    yield " · ".join(f"[{each}](#{each.lower()})" for each in [*tags, "Errors", "Objects"])
    for tag in tags:
        yield f"## {tag}"
        for path, methods in API["paths"].items():
            for method, operation in methods.items():
                if tag in operation["tags"]:
                    yield from route(method, path, operation)
    yield "## Errors"
    errors = (example["value"] for example in API["components"]["examples"].values())
    rows = sorted([str(each["status"]), f"`{each['code']}`", each["detail"]] for each in errors)
    yield table(["Status", "Code", "Meaning"], rows)
    yield "## Objects"
    for name, schema in sorted(OBJECTS.items()):
        yield from (f"### {name}", line(schema.get("description")))
        if properties := schema.get("properties"):
            yield fields_table(
                "Field", ((n, s, s.get("description")) for n, s in properties.items())
            )
        else:
            yield f"Its type is: {type_of(schema)}."


def events():
    yield "# Events, notices and messages"
    yield "[The HTTP API](../api.md#following-a-match) says how to get these."
    for union, (heading, shared) in UNIONS.items():
        yield from (f"## {heading}", f"Each of these has {codes(shared)}.")
        rows = []
        for tag, name in members_of(union).items():
            schema = SCHEMAS[name]
            own = [
                f"`{field}`: {type_of(each)}. {each.get('description', '')}".strip()
                for field, each in schema.get("properties", {}).items()
                if field not in shared
            ]
            meaning = schema.get("description", "One of the [notices](#notices), with its fields.")
            rows.append([f"`{tag}`", meaning, "<br>".join(own)])
        yield table([f"`{shared[0]}`", "Meaning", "Other fields"], rows)


def command(each, context):
    if isinstance(each, click.Group):
        if context.parent:
            yield from (f"## {context.command_path}", line(each.help))
        for name in each.list_commands(context):
            inner = each.get_command(context, name)
            yield from command(inner, click.Context(inner, context, name))
        return
    yield f"{'###' if context.parent.parent else '##'} {context.command_path}"
    yield f"`{' '.join([context.command_path, *each.collect_usage_pieces(context)])}`"
    yield from map(line, inspect.cleandoc(each.help).replace("\b", "").split("\n\n"))
    if flags := list(filter(None, (flag.get_help_record(context) for flag in each.params))):
        rows = ([f"`{flag}`", text] for flag, text in flags)
        yield table(["Flag", "Meaning"], rows)


def commands():
    yield from ("# Commands", "Each command prints its part of this page if you give it `--help`.")
    yield from command(main, click.Context(main, info_name="cardhockey"))


def settings():
    yield "# Settings and limits"
    yield (
        "Set each of these as an environment variable of the server, and give the API and the "
        "workers the same values. [Limits](../api.md#limits) lists those that cannot be changed."
    )
    defaults = {each.name: each.default for each in fields(Config)}
    for group in re.split(r"^    # ", inspect.getsource(Config), flags=re.MULTILINE)[1:]:
        rows = []
        for name, meaning in re.findall(r'^    (\w+): .*\n +"""([^"]*)', group, re.MULTILINE):
            match default := defaults.pop(name):
                case bool():
                    default = "`on`" if default else "`off`"
                case int() | float():
                    default = f"{default:,}".removesuffix(".0")
                case _:
                    default = f"`{default}`" if default else ""
            rows.append([f"`{variable_of(name)}`", default, meaning])
        yield from (f"## {group.splitlines()[0]}", table(["Variable", "Default", "Meaning"], rows))
    assert not defaults, f"These settings have no description: {list(defaults)}"


def columns():
    yield "# Columns"
    yield "[Data](../data.md#the-columns) says how these files are written."
    kinds = {str: "text", int: "integer", bool: "boolean", datetime: "time"}
    for heading, exported in {"Plays": PLAYS, "Matches": MATCHES}.items():
        rows = ([f"`{n}`", kinds[each.kind], each.meaning] for n, each in exported.columns.items())
        yield from (f"## {heading}", table(["Column", "Type", "Meaning"], rows))
    yield from (
        "## Grades",
        "A ladder's [grades](../course.md#grades) have a row for each student.",
    )
    groups = grades.meanings(["NAME"]).items()
    yield table(["Columns", "Meaning"], ([codes(names), meaning] for names, meaning in groups))
    yield "## Observations"
    yield "These are the parts of the vector that [training](../library.md#observations) gives."
    start, rows = 0, []
    for part in layout("pub"):
        size, meaning = part
        games = "Both" if part in layout("classic") else "`pub`"
        rows.append([str(start), str(size), games, meaning])
        start += size
    yield table(["Starts at", "Size", "Games", "What it encodes"], rows)


def signature(kind, function):
    """With its result's type. Those of the parameters would be too long for a table."""
    whole = inspect.signature(function)
    parameters = []
    for each in list(whole.parameters.values())[1:]:
        if get_origin(each.annotation) is Unpack:
            [keys] = get_args(each.annotation)
            named = inspect.get_annotations(keys)
            parameters += [inspect.Parameter(key, each.KEYWORD_ONLY, default=...) for key in named]
        else:
            parameters.append(each.replace(annotation=each.empty))
    text = str(whole.replace(parameters=parameters)).replace("=Ellipsis", "=...")
    for base in getattr(kind, "__orig_bases__", ()):
        variables = getattr(get_origin(base), "__parameters__", ())
        for variable, given in zip(variables, get_args(base), strict=False):
            text = re.sub(rf"{variable}\b", given.__name__, text)
    return re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Z])", "", text)  # the modules of the types


def methods():
    yield "# The Python client's methods"
    yield (
        "[The Python libraries](../library.md#the-client) shows how to use these. "
        "Where a method has no description, read that of the [route](http.md) that it calls."
    )
    with client.Client("http://127.0.0.1:8000") as example:
        parts = {f"client.{name}": type(part) for name, part in vars(example).items()}
    parts = {name: kind for name, kind in sorted(parts.items()) if "._" not in name}
    for name, kind in {"client": client.Client, **parts, "socket": client.Socket}.items():
        if not kind.__module__.startswith("cardhockey."):
            continue
        yield f"## {name}"
        if kind is client.Client:
            yield f"`Client{signature(kind, kind.__init__).removesuffix(' -> None')}`"
        yield line(kind.__doc__)
        found = inspect.getmembers(kind, inspect.isfunction)
        rows = ([f"`{n}{signature(kind, f)}`", inspect.getdoc(f)] for n, f in found if n[0] != "_")
        yield table(["Method", "What it does"], rows)
    yield "## Types"
    kinds = {name: getattr(client, name) for name in client.__all__}
    rows = []
    for name, kind in kinds.items():
        bases = map(inspect.get_annotations, reversed(kind.__mro__))
        hints = {field: hint for base in bases for field, hint in base.items() if field[0] != "_"}
        if public := [field for field, hint in hints.items() if get_origin(hint) is not ClassVar]:
            rows.append([f"`{name}`", codes(public)])
    yield table(["Type", "Attributes"], rows)


ON_EVENTS_PAGE = {name for union in UNIONS for name in (union, *members_of(union).values())}
OBJECTS = {
    name: schema
    for name, schema in SCHEMAS.items()
    if name not in ON_EVENTS_PAGE and not name.endswith("NoticeMessage")
}
PAGES = {"http": http, "events": events, "commands": commands, "settings": settings}
PAGES |= {"client": methods, "columns": columns}


def pages():
    """The text of each page, by its path."""
    mark = "*`scripts/reference` writes this page from the code. To change it, change the code.*"
    texts = {}
    for name, parts in PAGES.items():
        title, *rest = filter(None, parts())
        texts[FOLDER / f"{name}.md"] = "\n\n".join([title, mark, *rest]) + "\n"
    return texts


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
