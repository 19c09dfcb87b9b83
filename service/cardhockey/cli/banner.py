"""What `serve` says once it is ready."""

import sys

import click

from cardhockey.server.launch import Started
from cardhockey.server.local_store import HOW_TO_INSTALL
from cardhockey.store.connection import describe


def _where_data_lives(started: Started) -> str:
    if not (store := started.store):
        return f"Redis at {describe(started.config.redis_url)}"
    if not store.embedded:
        return f"{store.folder} (a private Redis: each move is on disk before it is answered)"
    return (
        f"{store.folder} (the embedded store: each move is on disk before it is answered)\n"
        f"For a busy server, install Redis: {HOW_TO_INSTALL}.\n"
        "The next start moves this data into it."
    )


def show_banner(started: Started) -> None:
    config, url, phones = started.config, started.url, started.phone_urls
    rows = {"Play": f"{url}/", "API": f"{url}/docs", "Data": _where_data_lives(started)}
    if phones is not None:
        rows["Phones"] = "\n".join(phones) or "None can reach it. Check the network, and --host."
    if phones and config.open_registration:
        rows["Phones"] += "\nAnyone on these networks can connect and make an account."
    if config.open_registration:
        rows["Try"] = f"""curl {url}/v1/players -d '{{"name": "Ada"}}'"""
    else:
        rows["Try"] = f"curl {url}/v1/catalog\nRegistration is closed: see `cardhockey admin`."
    lines = [f"Card Hockey is ready at {url}", ""]
    lines += [f"  {name:8}" + text.replace("\n", "\n" + " " * 10) for name, text in rows.items()]
    click.echo("\n".join([*lines, "", "Ctrl-C stops it."]))
    if phones and sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8":
        import segno

        segno.make_qr(phones[0]).terminal(compact=True)
