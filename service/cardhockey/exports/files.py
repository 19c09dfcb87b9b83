"""Writing a table to a file of the kind that its name asks for, whole or not at all."""

import gzip
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TypeAlias

from cardhockey import spreadsheets
from cardhockey.exports.tables import ExportTable, Row

Write: TypeAlias = Callable[[list[Row]], object]
Writer: TypeAlias = Callable[[IO[bytes], ExportTable], AbstractContextManager[Write]]


class CannotExport(Exception):
    """The message says why, and what to do."""


def writer_for(path: Path) -> Writer:
    name = path.name.lower()
    if name.endswith(".csv"):
        return _as_csv
    if name.endswith(".csv.gz"):
        return _as_gzipped_csv
    if not name.endswith(".parquet"):
        raise CannotExport(f"Give {path} a name that ends in .csv, .csv.gz or .parquet.")
    if find_spec("pyarrow") is None:
        raise CannotExport(
            "Parquet needs the `parquet` extra, which `pip install pyarrow` also provides."
            " Install it, or write a .csv file."
        )
    from cardhockey.exports.parquet import as_parquet

    return as_parquet


@contextmanager
def saving(path: Path, table: ExportTable) -> Iterator[Write]:
    """The file gets its name only at the end, so a failure leaves an older one as it was."""
    writer = writer_for(path)
    with _writing_to(path):
        if path.is_dir():
            raise CannotExport(f"{path} is a folder. Name a file.")
        with TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file, writer(file, table) as write:
                yield _writing_to(path)(write)
            draft.replace(path)


@contextmanager
def printing(table: ExportTable) -> Iterator[Write]:
    """CSV on standard output. It is flushed as it goes, so it fails before any file is replaced."""
    output = sys.stdout.buffer

    @_writing_to("Standard output")
    def send(data: bytes) -> None:
        try:
            output.write(data)
            output.flush()
        except OSError:
            with suppress(OSError):  # or Python tries again as it exits, and complains
                output.close()
            raise

    send(spreadsheets.header_of(table.columns))
    yield lambda rows: send(spreadsheets.lines_of(rows))


@contextmanager
def _writing_to(place: Path | str) -> Iterator[None]:
    """Each write needs this too, or its failure is blamed on the table that was opened last."""
    try:
        yield
    except BrokenPipeError:  # whoever reads standard output has had enough
        raise
    except OSError as error:
        raise CannotExport(f"{place} cannot be written: {error.strerror or error}.") from None


@contextmanager
def _as_csv(file: IO[bytes] | gzip.GzipFile, table: ExportTable) -> Iterator[Write]:
    file.write(spreadsheets.header_of(table.columns))
    yield lambda rows: file.write(spreadsheets.lines_of(rows))


@contextmanager
def _as_gzipped_csv(file: IO[bytes], table: ExportTable) -> Iterator[Write]:
    with (
        gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3, mtime=0) as packed,
        _as_csv(packed, table) as write,
    ):
        yield write
