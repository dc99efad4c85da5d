"""Asks a pipeline's own steps what they make of chosen cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ._calls import Array
from ._columns import precision_of
from ._libraries import Library
from ._tracing import transformed

ROWS_AT_ONCE = 20_000
REFUSALS = ValueError, TypeError, KeyError, AttributeError, ArithmeticError
"""How a step says that it does not take a cell."""


class Steps:
    """All of a pipeline but its model."""

    def __init__(self, steps: list[tuple[str, Any]], X: Any) -> None:
        self.steps, self.is_sparse = steps, sparse.issparse(X)
        self.array_type = None if hasattr(X, "columns") else (X if self.is_sparse else np.asarray(X)).dtype

    def as_given(self, table: pd.DataFrame) -> Any:
        """In the form that X had."""
        if self.array_type is None:
            return table
        if self.array_type.kind not in "biuf":
            return table.to_numpy(object)
        array = table.to_numpy(self.array_type if self.array_type.kind == "f" else None)
        return sparse.csr_matrix(array.astype(float) if array.dtype == object else array) if self.is_sparse else array

    def __call__(self, table: pd.DataFrame) -> Any:
        block = self.as_given(table)
        for _, step in self.steps:
            block = transformed(step, block)
        return block


def is_narrow(column: pd.Series) -> bool:
    """Whether a fraction or a missing cell would widen the type in which the steps compute."""
    return isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu" and column.dtype.itemsize < 4


def float_type(column: pd.Series) -> Any:
    return np.float32 if column.dtype.kind in "iuf" and precision_of(column) == "single" else np.float64


def cells_like(column: pd.Series, cells: Array) -> pd.Series:
    """Objects come in the column's own type, or the nearest one that holds them. Typed numbers stay as they are."""
    series = pd.Series(cells, dtype=cells.dtype)
    if cells.dtype != object or any(cell is None for cell in cells):
        return series
    if isinstance(column.dtype, pd.CategoricalDtype):
        further = [cell for cell in series.dropna().unique() if cell not in column.dtype.categories]
        return series.astype(column.iloc[:0].cat.add_categories(further).dtype)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return series.astype(float_type(column) if series.isna().any() else column.dtype)
    return series.astype(column.dtype)


class Prober:
    """Every input follows from one column, so one row can try a cell in each column at once."""

    def __init__(self, steps: Steps, table: pd.DataFrame, library: Library) -> None:
        self.steps, self.table, self.library = steps, table, library

    def column(self, source: int) -> pd.Series:
        return self.table.iloc[:, source]

    def seen(self, cells: Mapping[int, Array], inputs: Iterable[int]) -> dict[int, Array]:
        """What those inputs are for these cells of these columns. A shorter list is repeated, to the longest."""
        rows = max(map(len, cells.values()))
        whole = {source: np.resize(own, rows) for source, own in cells.items()}
        pieces: dict[int, list[Array]] = {position: [] for position in inputs}
        for first in range(0, rows, ROWS_AT_ONCE):
            frame = self.table.iloc[np.zeros(min(ROWS_AT_ONCE, rows - first), dtype=int)].reset_index(drop=True)
            for source, own in whole.items():
                frame.isetitem(source, cells_like(self.column(source), own[first:first + ROWS_AT_ONCE]))
            block = self.steps(frame)
            block = block.tocsc() if sparse.issparse(block) else block
            for position, found in pieces.items():
                found.append(self.library.numbers(block, position))
        return {position: np.concatenate(found) for position, found in pieces.items()}

    def seen_if_taken(self, source: int, cells: Array, inputs: Iterable[int]) -> dict[int, Array] | None:
        """The same for one column, or None if a step refuses any of the cells."""
        try:
            return self.seen({source: cells}, inputs)
        except REFUSALS:
            return None

    def compared(self, position: int, number: float) -> float:
        """What the trees compare, once the model has applied its own marker for missing values."""
        return np.nan if number == self.library.missing_marker(position) else number

    def seen_of(self, source: int, cell: Any, inputs: Iterable[int]) -> dict[int, float] | None:
        seen = self.seen_if_taken(source, np.array([cell], dtype=object), inputs)
        return None if seen is None else {position: float(numbers[0]) for position, numbers in seen.items()}
