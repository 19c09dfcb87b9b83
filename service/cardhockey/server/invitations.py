"""What a server gives a machine that is to join it: a file to get in with, and its terms."""

import re
from contextlib import suppress
from dataclasses import fields, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote, urlsplit

import orjson

from cardhockey import release
from cardhockey.config import Config
from cardhockey.runners.registry import Registry
from cardhockey.server import ServerError
from cardhockey.server.addresses import joined

USUAL_PORT = 6380
TERMS_KEY = "cardhockey~terms"  # outside every prefix, so that no restore replaces it
VISITOR = "visitor"

# Settings that each machine has for itself. Nor is any secret handed on.
_OWN = re.compile(r"log_\w+|sandbox_\w+|bots_dir|store_mb|wait_for_replicas|allow_data_loss")
_LONGEST_FILE = 100_000


class Terms(NamedTuple):
    release: str
    sandbox_build: str
    hosted_bots: list[str]
    settings: dict[str, Any]

    @classmethod
    def of(cls, config: Config) -> Self:
        shared = (each.name for each in fields(config) if each.repr)
        settings = {name: getattr(config, name) for name in shared if not _OWN.fullmatch(name)}
        hosted = sorted(Registry(config.bots_dir).hosted)
        return cls(release.release(), release.sandbox_build(), hosted, settings)

    @property
    def user(self) -> str:
        """The only one in Redis that can do any work."""
        return "worker-" + sha256(orjson.dumps(self._asdict())).hexdigest()[:16]

    def apply_to(self, config: Config) -> Config:
        """The server has checked its own store, so its workers are not asked to."""
        return replace(config, **self.settings, wait_for_replicas=0, allow_data_loss=True)


class Invitation(NamedTuple):
    """The file's heading. The workers' certificate and key follow, and the server's certificate."""

    host: str
    port: int
    password: str
    path: Path

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                text = file.read(_LONGEST_FILE).decode(errors="replace")
        except OSError as error:
            raise ServerError(f"Cannot read {path}: {error.strerror}.") from None
        found = dict(re.findall(r"^(address|password): *(\S+)", text, re.MULTILINE))
        if len(found) < 2 or text.count("-----END ") != 3:
            raise ServerError(
                f"{path} is not a whole invitation. Copy it again from the data folder of a server"
                " that was started with --admit-workers."
            )
        return cls(*read_address(found["address"]), found["password"], path)

    @property
    def address(self) -> str:
        return joined(self.host, self.port)

    @property
    def heading(self) -> str:
        return (
            "On another machine, run: cardhockey join THIS-FILE\n"
            "Keep it secret. Whoever has it can read and change all of the server's data.\n\n"
            f"address: {self.address}\npassword: {self.password}\n\n"
        )

    def url(self, user: str) -> str:
        # The certificate is the server's own, whatever name it is reached by.
        options = f"ssl_certfile={quote(str(self.path))}&ssl_check_hostname=false"
        return f"rediss://{user}:{quote(self.password, safe='')}@{self.address}?{options}"


def read_address(text: str) -> tuple[str, int]:
    text = text.strip()
    with suppress(ValueError):
        is_bare_ipv6 = text.count(":") > 1 and "[" not in text
        parts = urlsplit(f"//[{text}]" if is_bare_ipv6 else f"//{text}")
        if parts.hostname and not (parts.path or text.isdigit()) and parts.port != 0:
            return parts.hostname, parts.port or USUAL_PORT
    raise ServerError(f"{text!r} is not an address such as 10.0.0.5 or 10.0.0.5:{USUAL_PORT}.")
