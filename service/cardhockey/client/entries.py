"""Zipping a class's folder of bots, to send it."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, is_zipfile

from cardhockey.client.errors import ClientError
from cardhockey.contests.rules.archives import CLASS_LIST, MAX_UNPACKED_FOLDER_BYTES, zip_of
from cardhockey.submissions.rules.packages import LITTER


def _zipped(folder: Path, roster: bytes) -> bytes:
    class_list = {CLASS_LIST: roster} if roster else {}
    try:
        if folder.is_dir():
            paths = {path.relative_to(folder).as_posix(): path for path in _files_in(folder)}
            if sum(path.stat().st_size for path in paths.values()) > MAX_UNPACKED_FOLDER_BYTES:
                limit = MAX_UNPACKED_FOLDER_BYTES >> 20
                raise ClientError(f"{folder} holds more than {limit} MB. Send it in parts.")
            files = {name: path.read_bytes() for name, path in paths.items()}
            # A name that is not UTF-8 may still have a label in it.
            named = (files | class_list).items()
            return zip_of((name.encode(errors="replace").decode(), data) for name, data in named)
        content = folder.read_bytes()
        return zip_of(class_list.items(), content) if roster and is_zipfile(folder) else content
    except (OSError, BadZipFile) as error:
        raise ClientError(f"{folder} cannot be read: {error}.") from None


def _files_in(folder: Path) -> Iterator[Path]:
    """A student's link could lead to any of the organiser's files, so none is followed."""
    for path in sorted(folder.iterdir()):
        if path.is_symlink() or LITTER.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from _files_in(path)
        elif path.is_file():
            yield path
