"""Letting other machines' workers into the private Redis, over its own TLS and ACLs.

Each side has a self-signed certificate, and trusts only the other's. The workers' user is named by
a digest of the server's `Terms`. So after an upgrade or a change of settings, Redis itself turns
away a worker that is out of date, and the visitor can do nothing but read why.
"""

import os
import secrets
import socket
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path

import orjson
import redis
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from cardhockey.config import Config
from cardhockey.server import ServerError, private_redis
from cardhockey.server.addresses import listening
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.invitations import TERMS_KEY, VISITOR, Invitation, Terms, read_address
from cardhockey.server.local_store import HOW_TO_INSTALL
from cardhockey.store import disk, requirements
from cardhockey.store.connection import connect

_FLAG = "--admit-workers"
_WORKERS_COMMANDS = (*requirements.NEEDED, "MULTI", "EXEC", "WATCH", "INFO")
_KEY_BEGINS = "-----BEGIN PRIVATE KEY-----"


class Admission:
    """Making one writes the files that Redis and the other machines need."""

    def __init__(self, address: str, folder: DataFolder | None, config: Config) -> None:
        if folder is None:
            raise ServerError(
                f"{_FLAG} opens the private Redis. Since you have a Redis of your own, run"
                " `cardhockey worker --redis-url` on the other machines instead."
            )
        if private_redis.choose(folder.redis_files) is None:
            raise ServerError(f"{_FLAG} needs Redis. Install it with {HOW_TO_INSTALL}.")
        host, self._port = read_address(address)
        with listening(host, self._port, 1, _FLAG) as [listener]:  # Redis would say less
            self._bound = listener.getsockname()[0]
        if ip_address(self._bound).is_unspecified:
            host = socket.gethostname()
        self._files, self._terms = folder.machines, Terms.of(config)
        self._is_announced = False
        self.invitation = folder.invitation
        try:
            self._write_files(folder, host)
        except OSError as error:
            raise ServerError(f"Cannot write to {self._files}: {error.strerror}.") from None

    @property
    def settings(self) -> dict[str, str]:
        """For the private Redis."""
        files = f"../{self._files.name}"
        return {
            "bind": self._bound,
            "tls-port": str(self._port),
            "tls-protocols": "TLSv1.3",
            "tls-cert-file": f"{files}/server.pem",
            "tls-key-file": f"{files}/server.pem",
            "tls-ca-cert-file": f"{files}/worker.pem",
            "tls-auth-clients": "yes",
            "aclfile": f"{files}/users.acl",
        }

    def announce(self, url: str) -> None:
        """Call this until it has got through, since a store that is full takes no writes."""
        if not self._is_announced:
            with suppress(redis.RedisError), connect(url) as db:
                db.set(TERMS_KEY, orjson.dumps(self._terms._asdict()))
                self._is_announced = True

    def _write_files(self, folder: DataFolder, host: str) -> None:
        self._files.mkdir(mode=0o700, exist_ok=True)
        server = _kept(self._files / "server.pem", _identity(ExtendedKeyUsageOID.SERVER_AUTH))
        worker = _kept(self._files / "worker.pem", _identity(ExtendedKeyUsageOID.CLIENT_AUTH))
        password = _kept(self._files / "worker.password", secrets.token_hex(24))
        # Redis has the same users at every address, so its own must no longer be open to all.
        own = _kept(folder.password, secrets.token_hex(24))
        allowed = " ".join(f"+{name.lower()}" for name in _WORKERS_COMMANDS)
        users = [
            ("default", own, "allkeys allchannels allcommands"),
            (self._terms.user, password, f"allkeys allchannels {allowed}"),
            (VISITOR, password, f"~{TERMS_KEY} resetchannels +get +time"),
        ]
        lines = (
            f"user {name} on #{sha256(secret.encode()).hexdigest()} {rules}\n"
            for name, secret, rules in users
        )
        _write(self._files / "users.acl", "".join(lines))
        text = Invitation(host, self._port, password, self.invitation).heading
        _write(self.invitation, text + worker + server.partition(_KEY_BEGINS)[0])


def _kept(path: Path, new: str) -> str:
    """What an earlier start made, so that the machines that have joined stay joined."""
    if not path.exists():
        _write(path, new)
    return path.read_text()


def _write(path: Path, text: str) -> None:
    if path.exists() and path.read_text() == text:  # a full disk must not stop a start
        return
    partial = path.with_suffix(".partial")
    with open(partial, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
    disk.sync_folder(path.parent)


def _identity(purpose: x509.ObjectIdentifier) -> str:
    """A certificate that never expires, and then its key."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, secrets.token_hex(8))])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC))
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([purpose]), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    return (certificate.public_bytes(pem) + private).decode()
