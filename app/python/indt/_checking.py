"""Holds an imported model to its library's own answers."""

from __future__ import annotations

import numpy as np
import pandas as pd

from ._calls import Array
from ._model import Model
from ._probing import REFUSALS, Prober, cells_like, is_narrow
from ._tracing import Source

MADE_UP_ROWS = 2_000


def _differing_rows(model: Model, table: pd.DataFrame, answers: Array, probabilities: Array, tolerance: float) -> Array:
    if not model._has_classes():
        own = model.predict(table)
        return ~(np.abs(own - answers) <= tolerance * (np.std(own) + np.abs(own) / 10))
    own = model.predict_proba(table)
    differing = np.zeros(len(table), dtype=bool)
    if probabilities is not None:
        differing |= ~(np.abs(own - probabilities) <= tolerance).all(axis=1)
    if answers is not None:  # a tie may go either way
        named = pd.Index(model.classes_).get_indexer(answers) if probabilities is not None else answers.astype(int)
        differing |= (named < 0) | (own[np.arange(len(table)), named] < own.max(axis=1) - 2 * tolerance)
    return differing


def _suspect(prober: Prober, sources: list[Source], table: pd.DataFrame, block: object, row: int) -> str:
    """The steps whose result for a cell depends on more than that cell."""
    for source in sources:
        alone = prober.seen_of(source.position, table.iloc[row, source.position], source.lanes) or {}
        for position, number in alone.items():
            if not np.isclose(number, prober.library.numbers(block, position)[row], rtol=1e-6, atol=0, equal_nan=True):
                return (f"What becomes of {source.name!r} in {source.lanes[position].route()} depends on other cells "
                        "too. Give the model alone, with the columns as they reach it.")
    return f"No step seems to be the cause, so {type(prober.library.model).__name__} may do more than its trees say."


def _made_up_rows(prober: Prober, sources: list[Source]) -> pd.DataFrame:
    """Cells of different rows together, and missing ones wherever the steps take them, as later rows may have."""
    random = np.random.default_rng(0)
    table = prober.table.iloc[random.integers(len(prober.table), size=MADE_UP_ROWS)].reset_index(drop=True)
    for source in sources:
        column = prober.column(source.position)
        cells = column.iloc[random.integers(len(column), size=MADE_UP_ROWS)].to_numpy(object, copy=True)
        if not is_narrow(column) and prober.seen_of(source.position, np.nan, ()) is not None:
            cells[random.random(MADE_UP_ROWS) < 0.1] = np.nan
        table.isetitem(source.position, cells_like(column, cells))
    return table


def check_answers(model: Model, prober: Prober, sources: list[Source]) -> None:
    """Raises ValueError if any answer differs, on the given rows or on rows that are made from them."""
    for table in prober.table, _made_up_rows(prober, sources):
        try:
            block = prober.steps(table)
            outputs = prober.library.outputs(block)
        except REFUSALS:
            if table is prober.table:
                raise
            return  # the model itself takes no missing cells, so there is no answer to compare
        rows = np.flatnonzero(_differing_rows(model, table, *outputs, prober.library.tolerance))
        if len(rows) > 0:
            which = (f"{len(rows):,} of the {len(table):,} rows, first for row {rows[0]}" if table is prober.table
                     else "rows that mix these rows' cells, or lack some")
            raise ValueError(f"The imported model would answer otherwise than its source for {which}. "
                             + _suspect(prober, sources, table, block, rows[0]))
