"""A table as Parquet. This module needs the `parquet` extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from cardhockey.exports.tables import ExportTable, Row

_GROUP_ROWS = 50_000  # which is all that is held in memory
_TYPES = {str: pa.string(), int: pa.int64(), bool: pa.bool_(), datetime: pa.timestamp("ms", "UTC")}


@contextmanager
def as_parquet(file: IO[bytes], table: ExportTable) -> Iterator[Callable[[list[Row]], None]]:
    kinds = {name: column.kind for name, column in table.columns.items()}
    schema = pa.schema({name: _TYPES[kind] for name, kind in kinds.items()})
    held: list[Row] = []

    def write(rows: list[Row]) -> None:
        held.extend(rows)
        if len(held) >= _GROUP_ROWS:
            write_group()

    def write_group() -> None:
        columns = map(_array, zip(*held, strict=True), kinds.values())
        writer.write_batch(pa.record_batch(list(columns), schema))
        held.clear()

    with ParquetWriter(file, schema, compression="zstd") as writer:
        yield write
        if held:
            write_group()


def _array(cells: tuple[Any, ...], kind: type) -> Any:
    if kind is datetime:
        return pa.array(cells, pa.string()).cast(_TYPES[kind])
    return pa.array(cells, _TYPES[kind])
