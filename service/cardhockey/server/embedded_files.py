"""The embedded store on disk: a snapshot, which names the first file of the log that follows it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardhockey.server import ServerError
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.embedded_data import Data
from cardhockey.server.write_ahead_log import Log, LogError, Write, files_in
from cardhockey.store import backup_files, disk

log = logging.getLogger(__name__)


def check(folder: DataFolder) -> None:
    """Read everything, and change nothing."""
    with _refusing_damage():
        if folder.snapshot.exists():
            backup_files.check(folder.snapshot)
        for _ in _log_of(folder)[1]:
            pass


def recover(folder: DataFolder) -> tuple[Data, Log]:
    """All that was confirmed. It changes no file."""
    with _refusing_damage():
        data, (its_log, writes) = Data(), _log_of(folder)
        data.load(backup_files.read(folder.snapshot) if folder.snapshot.exists() else (), writes)
        return data, its_log


def _log_of(folder: DataFolder) -> tuple[Log, Iterator[Write]]:
    logs = files_in(folder.path)
    if not folder.snapshot.exists():
        first, expected = 0, [*logs]
    elif first := backup_files.header(folder.snapshot).get("log", 0):
        expected = [first, *logs]
    else:  # an earlier release's. If we ran before that release did, we left an empty file
        first, expected = 1, [number for number, path in logs.items() if path.stat().st_size]
    found = Log(folder.path, first)
    return found, found.read(last=max(expected, default=-1))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (backup_files.BackupFileError, LogError) as error:
        raise ServerError(
            f"{error} The data was left as it is. Restore a backup into a new data folder."
        ) from None


class Keeper:
    """Keeps a folder's files up with its data."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._saver = 0  # the process that is writing a snapshot
        self._discard_unfinished()
        self.data, self._log = recover(folder)
        self._log.open()
        self._log.keep_only(self._log.first)

    def sync(self) -> None:
        """Return once all that has been done is on disk."""
        if self.data.has_writes:
            with self._exiting_on_failure():
                self._log.append(self.data.take_writes())

    def begin_snapshot(self) -> None:
        """A forked copy sees the data of one instant, and play goes on while it writes."""
        if not disk.has_room_to_copy(self._folder.path, self._folder.embedded_files()):
            log.warning("There is no room in %s to shorten the log.", self._folder.path)
            return
        self.sync()
        with self._exiting_on_failure():
            self._log.begin_next_file()
        try:
            self._saver = os.fork()
        except OSError as error:
            log.warning("Cannot begin a snapshot: %s.", error.strerror)
            return
        if self._saver == 0:
            os._exit(not self._save())

    def is_saving(self, *, wait: bool = False) -> bool:
        """Once the snapshot is on disk, the log before it goes, and with it what was erased."""
        if self._saver:
            ended, status = os.waitpid(self._saver, 0 if wait else os.WNOHANG)
            if ended:
                self._saver = 0
                self._discard_unfinished()
                if status == 0:
                    self._log.keep_only(self._log.number)
        return bool(self._saver)

    def _save(self) -> bool:
        try:
            os.nice(10)
            self.data.stop_time()
            backup_files.write(self._folder.snapshot, self.data.pieces(), log=self._log.number)
        except OSError as error:
            log.error("Cannot write %s: %s.", self._folder.snapshot, error.strerror)
        except Exception:
            log.exception("Cannot write %s.", self._folder.snapshot)
        else:
            return True
        return False

    def _discard_unfinished(self) -> None:
        backup_files.discard_unfinished(self._folder.snapshot)
        Path(f"{self._folder.snapshot}.spare").unlink(missing_ok=True)  # an earlier release's

    @contextmanager
    def _exiting_on_failure(self) -> Iterator[None]:
        """The memory is then ahead of the disk, and nobody may see it. `serve` starts us again."""
        try:
            yield
        except Exception as error:
            log.error("Cannot write the log in %s: %s", self._folder.path, error)
            os._exit(1)
