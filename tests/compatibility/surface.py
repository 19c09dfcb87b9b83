"""Lists what a release offers: python -m tests.compatibility.surface

To record a new release, keep of that list what its docs show. Write `_` for the name of a parameter
that they pass only by position.
"""

import inspect
import json
import re
from importlib import import_module
from importlib.metadata import entry_points

import click

from cardhockey.client import Client
from cardhockey.config import Config
from tests.contract import description

MODULES = ("engine", "bots", "bots.analysis", "client", "training")


def library():
    """Each public name, with its parameters if it can be called."""
    found = {"api.create_app": import_module("cardhockey.api").create_app}
    for name in MODULES:
        module = import_module(f"cardhockey.{name}")
        found |= {f"{name}.{each}": getattr(module, each) for each in module.__all__}
    listed = {name: _parameters(value) for name, value in found.items()}

    with Client() as client:
        found["client.Client.matches"] = type(client.matches)
        found["client.Client.tournaments"] = type(client.tournaments)
    for name, value in found.items():
        if inspect.isclass(value):
            for member in _members(value):
                listed[f"{name}.{member}"] = _parameters(getattr(value, member, None))
    return listed


def _members(cls):
    ours = (vars(base) for base in cls.__mro__ if base.__module__.startswith("cardhockey."))
    names = {name for each in ours for name in (*each, *each.get("__annotations__", ()))}
    return {name for name in names if not name.startswith("_")}


def _parameters(value):
    """As a `def` has them, less their annotations, such as ["url", "*", "timeout=10.0"]."""
    if not callable(value) or not value.__module__.startswith("cardhockey."):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception that has no __init__ of its own
        return None
    written = []
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in written):
            written.append("*")
        written.append(str(each.replace(annotation=each.empty)))
    return written


def commands():
    """Each command, with its flags, their choices and variables, and its arguments' places."""
    [script] = entry_points(group="console_scripts", name="cardhockey")
    return dict(_walk("cardhockey", script.load()))


def _walk(path, command):
    words = []
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        words += [f"argument {place}"] if argument.required else [f"[argument {place}]"]
    for option in (each for each in command.params if isinstance(each, click.Option)):
        flags = [*option.opts, *option.secondary_opts]
        words += flags if option.is_flag else [f"{flag} VALUE" for flag in flags]
        words += [f"{flags[-1]}={choice}" for choice in getattr(option.type, "choices", ())]
        words += [f"{flags[-1]}=${option.envvar}"] if option.envvar else []
    yield path, sorted(words)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _walk(f"{path} {name}", command.get_command(context, name))


def routes():
    """Each route, with its parameters. Those in the path have no name that a client sends."""
    return {
        method.upper() + re.sub(r"{\w+}", "{}", f" {path}"): sorted(
            f"{each['in']} {each['name']}"
            for each in operation.get("parameters", ())
            if each["in"] != "path"
        )
        for path, operations in description()["paths"].items()
        for method, operation in operations.items()
    }


def schemas():
    """Each schema, with its fields."""
    described = description()["components"]["schemas"]
    return {name: sorted(schema.get("properties", ())) for name, schema in described.items()}


def variables():
    return dict.fromkeys(["REDIS_URL", *Config().to_env()])


if __name__ == "__main__":
    for part in library, commands, routes, schemas, variables:
        for name, details in sorted(part().items()):
            print(json.dumps([part.__name__, name, details]))
