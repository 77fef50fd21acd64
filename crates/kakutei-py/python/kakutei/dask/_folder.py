"""The folder in which a run gathers its files, as the workers and the caller both see it.

Rows are numbered through the whole run, and each input starts at a new part. A part that one task
has done whole is `part-000007.csv` at once. Other runs of rows are pieces, such as
`pieces/350000-350123.csv`, which are joined at the end. A file appears only when it is complete.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias
from uuid import uuid4

Format: TypeAlias = Literal["csv", "parquet"]

PIECES = "pieces"


@dataclass(frozen=True)
class Folder:
    path: Path
    format: Format
    part_rows: int
    # Whether the workers can write to it. If not, they hand their files to the caller.
    is_shared: bool = True

    def part(self, number: int) -> str:
        return f"part-{number:06}.{self.format}"

    def piece(self, rows: range, kind: str | None = None) -> str:
        return f"{PIECES}/{rows.start}-{rows.stop}.{kind or self.format}"

    def pieces(self, kind: str | None = None) -> list[range]:
        """Those that are there, in order. Of those that overlap, as after a rerun, it gives one."""
        found = (
            path.stem.split("-") for path in self.path.glob(f"{PIECES}/*.{kind or self.format}")
        )
        pieces: list[range] = []
        for start, stop in sorted((int(start), int(stop)) for start, stop in found):
            if not pieces or start >= pieces[-1].stop:
                pieces.append(range(start, stop))
        return pieces

    def by_part(self, rows: range) -> Iterator[range]:
        while rows:
            count = self.part_rows - rows.start % self.part_rows
            yield rows[:count]
            rows = rows[count:]

    def deliver(self, name: str, content: bytes) -> dict[str, bytes]:
        """Saves a file from a worker, or else gives it for the caller to save."""
        if not self.is_shared:
            return {name: content}
        self.save(name, content)
        return {}

    def save(self, name: str, content: bytes) -> None:
        draft = self.path / PIECES / f"{uuid4().hex}.draft"
        draft.write_bytes(content)
        draft.replace(self.path / name)

    def read(self, name: str) -> bytes:
        return (self.path / name).read_bytes()


def gaps(rows: range, done: Iterable[range]) -> Iterator[range]:
    """What is left of the rows without those that are done, which come in order."""
    start = rows.start
    for piece in done:
        if gap := range(start, min(piece.start, rows.stop)):
            yield gap
        start = max(start, piece.stop)
    if start < rows.stop:
        yield range(start, rows.stop)
