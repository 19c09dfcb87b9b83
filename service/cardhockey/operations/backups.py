"""Backing the service up to a file, and restoring it. Both work while it is running."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from cardhockey import __version__
from cardhockey.engine import Refusal
from cardhockey.operations.rebuilding import mend_after_restore, rebuild
from cardhockey.service import Service
from cardhockey.store import backup_files, backups, repository
from cardhockey.store.backup_files import BackupFileError, Piece
from cardhockey.store.database import FORMAT
from cardhockey.store.outages import mark_interruption

Progress = Callable[[Iterable[Piece]], Iterable[Piece]]


class StoreNotEmpty(Exception):
    """A restore would replace data that nobody said may go."""


def back_up(service: Service, path: Path, progress: Progress = iter) -> Counter[str]:
    """Returns how many keys of each kind were saved."""
    stored = service.db.stored_format() or FORMAT
    if path.exists() and path.stat().st_size:
        _check_replaceable(service, path)
    saved: Counter[str] = Counter()
    pieces = _counting(progress(_export(service, stored)), saved)
    backup_files.write(path, pieces, store_format=stored, release=__version__, at=service.now())
    return saved


def _export(service: Service, stored: int) -> Iterator[Piece]:
    yield from backups.export(service.db)
    if (service.db.stored_format() or FORMAT) != stored:  # an older release would trust the header
        raise BackupFileError("The store was upgraded during the backup. Take it again.")


def _check_replaceable(service: Service, path: Path) -> None:
    try:
        backup_files.header(path)
    except BackupFileError as error:
        raise BackupFileError(f"{error} It was left as it is: name another file.") from None
    if not backups.holds_data(service.db):
        raise BackupFileError(
            f"The store is empty, so {path} was left as it is."
            " Check the URL and CARDHOCKEY_KEY_PREFIX."
        )


def restore(
    service: Service,
    path: Path,
    *,
    replacing: bool = False,
    loading: Progress = iter,
    rebuilding: repository.Progress = iter,
) -> Counter[str]:
    """Make the store what the backup holds, or leave it as it was."""
    began = _check(path)
    service.db.stored_format()
    if not replacing and backups.holds_data(service.db):
        raise StoreNotEmpty
    restored: Counter[str] = Counter()
    pieces = _counting(loading(backup_files.read(path)), restored)
    with _readable(path), backups.replacement(service.db, pieces) as copy:
        staged = Service(replace(service.config, key_prefix=copy.prefix), copy.redis, service.now)
        rebuild(staged, rebuilding, strict=True)
        mend_after_restore(staged, began)
        if not replacing and backups.holds_data(service.db):  # someone registered meanwhile
            raise StoreNotEmpty
        staged.players.keys.index_restored(service.players.keys)
        mark_interruption(copy)  # the time since the backup runs out nobody's clock
    return restored


def _check(path: Path) -> int:
    """Returns when the backup began."""
    header = backup_files.check(path)
    found, began = header.get("store_format"), header.get("at")
    if not isinstance(found, int):
        raise BackupFileError(
            f"{path} is an embedded store's own file, not a backup. "
            "Run `cardhockey backup --data-dir` on its folder, and restore that."
        )
    if found > FORMAT:
        raise BackupFileError(f"{path} was written by a newer Card Hockey. Upgrade to restore it.")
    return began if isinstance(began, int) else 0


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, Refusal):  # their words may quote a seed
        raise BackupFileError(f"{path} holds a damaged record. Nothing was changed.") from None


def _counting(pieces: Iterable[Piece], kinds: Counter[str]) -> Iterator[Piece]:
    last = None
    for piece in pieces:
        kind, _, name = piece.key.decode().partition(":")
        if piece.key != last and ":" not in name:
            kinds[kind] += 1
        last = piece.key
        yield piece
