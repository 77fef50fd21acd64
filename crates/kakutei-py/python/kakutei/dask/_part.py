"""The records that become one file of a rating's output."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pandas as pd

from kakutei import _native
from kakutei._batch import Batch
from kakutei._columns import Columns
from kakutei.dask._output import Column


@dataclass(frozen=True)
class Part:
    batch: Batch
    # The columns of the batch's own source, which stay with the caller while it is rated.
    fields: list[list[Any]] | list[pd.Series[Any]]

    def report(self, rated: Columns, options: dict[str, str]) -> list[Column]:
        """The rated columns, with the source's own filled in."""
        empty = self.batch.cut(range(0))
        schema, _, _ = _native.examine("rate", empty, options)
        columns = [
            Column(name, values, kind)
            for (name, kind, _, _), values in zip(schema, rated.values(), strict=True)
        ]
        for place, field in enumerate(_native.passed_fields(empty)):
            if field is not None:
                columns[place] = columns[place]._replace(values=self.fields[field])
        return columns
