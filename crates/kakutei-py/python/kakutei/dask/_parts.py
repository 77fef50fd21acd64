"""Making the pieces of a run into parts that all have one schema."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client

from kakutei import _native
from kakutei.dask._folder import Folder
from kakutei.dask._output import Output, parts


def join_pieces(client: Client, output: Output, pieces: Sequence[range]) -> None:
    folder = output.folder
    groups = groupby(
        sorted(pieces, key=lambda it: it.start), lambda it: it.start // folder.part_rows
    )
    output.run_beside(client, [partial(_join, folder, part, list(its)) for part, its in groups])


def _join(folder: Folder, part: int, pieces: Sequence[range]) -> None:
    first, *rest = (folder.read(folder.piece(rows)) for rows in pieces)
    if folder.format == "parquet":
        content = _written(pa.concat_tables(map(read_table, [first, *rest])))
    else:
        content = b"".join([first, *(text[_header_length(text) :] for text in rest)])
    folder.save(folder.part(part), content)


def _header_length(csv: bytes) -> int:
    end = csv.index(b"\n")
    while csv.count(b'"', 0, end) % 2:
        end = csv.index(b"\n", end + 1)
    return end + 1


def unify_schemas(client: Client, output: Output, defaults: Any) -> None:
    """Where pandas gave a column different types in different partitions, all get one that fits."""
    folder = output.folder
    ((schema, others),) = output.run_beside(client, [partial(_common_schema, folder, defaults)])
    output.run_beside(client, [partial(_cast, folder, name, schema) for name in others])


def _common_schema(folder: Folder, defaults: Any) -> tuple[Any, list[str]]:
    """The schema, and the parts that have another."""
    schemas = {part.name: pq.read_schema(part) for part in parts(folder.path)}
    fields = []
    for place, column in enumerate(zip(*dict.fromkeys(schemas.values()), strict=True)):
        try:
            (field,) = pa.unify_schemas(
                [pa.schema([it]) for it in column], promote_options="permissive"
            )
        except pa.ArrowException:
            field = column[0].with_type(pa.large_string())
        is_untyped = field.type == pa.null() and place < len(defaults)
        fields.append(field.with_type(defaults[place].type) if is_untyped else field)
    common = pa.schema(fields)
    return common, [name for name, schema in schemas.items() if not schema.equals(common)]


def _cast(folder: Folder, name: str, schema: Any) -> None:
    def cast(column: Any, field: Any) -> Any:
        try:
            return column.cast(field.type, safe=False)
        except pa.ArrowException:
            return pa.array(
                [None if it is None else str(it) for it in column.to_pylist()], field.type
            )

    table = read_table(folder.read(name))
    folder.save(name, _written(pa.table(list(map(cast, table.columns, schema)), schema=schema)))


def read_table(parquet: bytes) -> Any:
    return pq.ParquetFile(pa.BufferReader(parquet)).read(use_threads=False)


def _written(table: Any) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd")
    return bytes(sink.getvalue())


def encoded(table: Any, format: str) -> bytes:
    """New puzzles as the program writes them."""
    options = {"column": _native.PUZZLE_COLUMN, "solution": ""}
    rows = _native.Puzzles.of_table(_native.ArrowTable.of(table), "", options, None)
    return _native.examine("copy", rows, {"form": format, "threads": "1"}).file
