"""Writing a table to a file of the kind that its name asks for, whole or not at all."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TypeAlias

from cardhockey import spreadsheets
from cardhockey.exports.tables import Row, Table

Write: TypeAlias = Callable[[list[Row]], object]
Writer: TypeAlias = Callable[[IO[bytes], Table], AbstractContextManager[Write]]


class CannotExport(Exception):
    """The message says why, and what to do."""


def writer_for(path: Path) -> Writer:
    name = path.name.lower()
    if name.endswith(".csv"):
        return as_csv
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
def saving(path: Path, table: Table) -> Iterator[Write]:
    """The file gets its name only at the end, so a failure leaves an older one as it was."""
    writer = writer_for(path)
    if path.is_dir():
        raise CannotExport(f"{path} is a folder. Name a file.")
    try:
        with TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file, writer(file, table) as write:
                yield write
            draft.replace(path)
    except BrokenPipeError:  # of another table, on standard output
        raise
    except OSError as error:
        raise CannotExport(f"{path} cannot be written: {error.strerror or error}.") from None


@contextmanager
def as_csv(file: IO[bytes] | gzip.GzipFile, table: Table) -> Iterator[Write]:
    file.write(spreadsheets.header_of(table.columns))
    yield lambda rows: file.write(spreadsheets.lines_of(rows))


@contextmanager
def _as_gzipped_csv(file: IO[bytes], table: Table) -> Iterator[Write]:
    with (
        gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3, mtime=0) as packed,
        as_csv(packed, table) as write,
    ):
        yield write
