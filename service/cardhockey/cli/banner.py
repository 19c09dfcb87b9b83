"""What `serve` says once it is ready."""

import socket
import sys

import click

from cardhockey.config import Config
from cardhockey.server.addresses import lan_urls, local_url
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.local_store import HOW_TO_INSTALL, SAVE_SECONDS, LocalStore


def where_data_lives(folder: DataFolder, store: LocalStore) -> str:
    if not store.embedded:
        return f"{folder.path} (a private Redis: each move is on disk before it is answered)"
    return (
        f"{folder.path} (embedded fakeredis, because no usable Redis is installed)\n"
        f"It is saved every {SAVE_SECONDS} seconds and at exit, so a crash would lose up to "
        "a minute of play.\n"
        f"To lose nothing, install Redis: {HOW_TO_INSTALL}.\n"
        "The next start moves this data into it."
    )


def show_banner(config: Config, listener: socket.socket, data: str, *, lan: bool) -> None:
    url = local_url(listener)
    phones = lan_urls(listener) if lan else []
    rows = {"Play": f"{url}/", "API": f"{url}/docs", "Data": data}
    if lan:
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
