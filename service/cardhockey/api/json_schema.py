"""JSON Schemas, made from the annotations of the replies and of the engine's own types."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Self, get_args, get_origin

from cardhockey.engine import DECK, RANKS, parse_card, plain
from cardhockey.engine.cards import check_rank
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import check_seat
from cardhockey.paging import Page

_SCALARS: Mapping[Any, Json] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    datetime: {"type": "string", "format": "date-time"},
    Json: {"type": "object", "additionalProperties": {}},
    Any: {},
}
_VOCABULARIES = {parse_card: ("Card", DECK), check_rank: ("Rank", RANKS)}

# The pure packages hold a game's id as plain text, since the games are registered after them.
_GAME = Annotated[str, plain.Words(list(RULESETS))]
_GAME_FIELDS: Mapping[Any, Any] = {str: _GAME, str | None: _GAME | None}

_NEXT = "Pass as `cursor` for the next page. Only null ends a list: a page may be short."


@dataclass(frozen=True, eq=False)
class Form:
    """An object with a name. It may stand in an annotation, where no class has its fields."""

    name: str
    fields: Mapping[str, Any]  # the annotation of each
    description: str = ""
    optional: Collection[str] = ()
    nullable: Collection[str] = ()

    @classmethod
    def of(cls, kind: type) -> Self:
        """That of a `Model`, a dataclass or a named tuple."""
        fields = dict(plain.fields_of(kind))
        if game := _GAME_FIELDS.get(fields.get("ruleset")):
            fields["ruleset"] = game
        text = inspect.getdoc(kind) or ""
        description = "" if text.startswith(f"{kind.__name__}(") else text  # Python made it up
        optional, nullable = getattr(kind, "optional", ()), getattr(kind, "nullable", ())
        return cls(kind.__name__, fields, description, optional, nullable)


@dataclass(frozen=True, eq=False)
class Variants:
    """Several shapes, told apart by the value of one field."""

    name: str
    tag: str
    options: Mapping[str, Any]


def word(only: str) -> Any:
    return Annotated[str, plain.Words([only])]


def list_of(item: Any) -> Any:
    return list[item]


def noted(kind: Any, note: str | None) -> Any:
    return Annotated[kind, note] if note else kind


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def one_of(tag: str, references: Mapping[str, Json]) -> Json:
    mapping = {value: each["$ref"] for value, each in references.items()}
    discriminator = {"propertyName": tag, "mapping": mapping}
    return {"oneOf": list(references.values()), "discriminator": discriminator}


class Schemas(plain.Walker[Json]):
    """`walk` gives an annotation's schema. Each that has a name is a reference into `named`."""

    def __init__(self, forms: Mapping[Any, Form | Variants]) -> None:
        self._forms = forms  # of the types whose JSON is not just their fields
        self.named: dict[str, Json] = {}

    def walk(self, kind: Any) -> Json:
        if get_origin(kind) is Page:
            return self._page(*get_args(kind))
        schema = super().walk(kind)
        for extra in get_args(kind)[1:] if get_origin(kind) is Annotated else ():
            if isinstance(extra, str | dict):  # a description, or any keywords of JSON Schema
                schema |= {"description": extra} if isinstance(extra, str) else extra
        return schema

    def scalar(self, kind: type) -> Json:
        return dict(_SCALARS[kind])

    def checked(self, base: Json, check: Callable[[Any], Any]) -> Json:
        for known, (name, words) in _VOCABULARIES.items():
            if check is known:
                return self._name(name, self.choice(words))
        return base | {"minimum": 0, "maximum": 3} if check is check_seat else base

    def choice(self, words: Sequence[str]) -> Json:
        return {"type": "string", "enum": list(words)}

    def optional(self, present: Json) -> Json:
        if "$ref" in present:
            return {"anyOf": [present, {"type": "null"}]}
        words = {"enum": [*present["enum"], None]} if "enum" in present else {}
        return present | {"type": [present["type"], "null"]} | words

    def sequence(self, item: Json, length: int | None) -> Json:
        bounds = {"minItems": length, "maxItems": length} if length else {}
        return {"type": "array", **bounds, "items": item}

    def mapping(self, item: Json) -> Json:
        return {"type": "object", "additionalProperties": item}

    def record(self, kind: Any) -> Json:
        form = kind if isinstance(kind, Form | Variants) else self._forms.get(kind) or Form.of(kind)
        schema = self._variants(form) if isinstance(form, Variants) else self._object(form)
        return self._name(form.name, schema)

    def _object(self, form: Form) -> Json:
        properties = {name: self.walk(hint) for name, hint in form.fields.items()}
        for name in set(form.optional) - set(form.nullable):
            properties[name]["type"] = properties[name]["type"][0]  # it is left out, and never null
        schema: Json = {"type": "object", "properties": properties}
        if required := sorted(properties.keys() - form.optional):
            schema["required"] = required
        return schema | {"description": form.description} if form.description else schema

    def _variants(self, variants: Variants) -> Json:
        references = {value: self.walk(each) for value, each in variants.options.items()}
        for value, each in variants.options.items():
            if isinstance(each, Variants):  # generators look for the tag in the option itself
                self.named[each.name] |= self._object(Form("", {variants.tag: word(value)}))
        return one_of(variants.tag, references)

    def _page(self, item: Any) -> Json:
        name = name_in(self.walk(item))
        name = "Summary" if name == "MatchSummary" else name.removesuffix("Summary")
        fields = {"items": list_of(item), "next": Annotated[str | None, _NEXT]}
        return self.record(Form(f"{name}Page", fields))

    def _name(self, name: str, schema: Json) -> Json:
        if not schema.items() <= self.named.setdefault(name, schema).items():
            raise ValueError(f"two schemas are called {name}")
        return reference(name)
