"""Sends each of a column's categories through a pipeline's steps, to learn what the model sees of it."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np
import pandas as pd

from . import _engine
from ._calls import Array, key_of, label_of
from ._columns import NONE_LABEL, Kind, factorized, kind_of
from ._probing import Prober
from ._tracing import Source


@dataclasses.dataclass
class FoldedCategories:
    labels: list[str]
    spellings: set[str]
    folds: dict[int, _engine.InputFold]
    """By the model's inputs."""


def _known_categories(prober: Prober, source: Source) -> dict[str, Any]:
    """By label: those of the rows, and those that the column's type, an encoder or the model knows besides."""
    column = prober.column(source.position)
    own = list(column.cat.categories) if kind_of(column) == Kind.CATEGORIES else factorized(column)[1]
    known = {label_of(value): value for value in own}
    if len(known) < len(own):
        raise ValueError(f"Two categories of {source.name!r} differ only in their type or in the blanks around them, "
                         "which indt does not tell apart. Make them alike, and train the model again.")
    keys = {key_of(value) for value in own}
    is_numeric = all(not isinstance(value, str) for value in own) and len(own) > 0
    further = [value for lane in source.lanes.values() for value in lane.categories or ()]
    for value in [False, True] if kind_of(column) == Kind.TRUTHS else further:
        if is_numeric and isinstance(value, str):  # a model's file has text, and an imputer may fill with it
            value = pd.to_numeric(value, errors="coerce")
        if not pd.isna(value) and not (is_numeric and key_of(value) in keys):
            known.setdefault(label_of(value), value)
    return known


def fold_categories(prober: Prober, source: Source) -> FoldedCategories:
    column, known = prober.column(source.position), _known_categories(prober, source)
    holds_numbers = not any(isinstance(value, str) for value in known.values())
    labels = sorted(known, key=lambda label: known[label] if holds_numbers else label)

    def seen_of_all() -> dict[int, Array] | None:
        return prober.seen_if_taken(source.position, np.array([known[label] for label in labels], object), source.lanes)

    if (seen := seen_of_all()) is None:
        labels = [label for label in labels if prober.seen_of(source.position, known[label], ()) is not None]
        seen = seen_of_all()
    if seen is None:
        raise source.refusal(f"{source.route()} did not take its categories")
    unseen = max(known.values()) + 1 if holds_numbers else "a category that nothing knows"
    other = None if kind_of(column) == Kind.TRUTHS else prober.seen_of(source.position, unseen, source.lanes)
    none = prober.seen_of(source.position, None, source.lanes) if column.dtype.kind == "O" else None
    missing = prober.seen_of(source.position, np.nan, source.lanes) or none
    spellings = {known[label] for label in labels if isinstance(known[label], str)}
    if none and missing and not np.array_equal(list(none.values()), list(missing.values()), equal_nan=True):
        labels.append(NONE_LABEL)  # scikit-learn's imputers and encoders tell it from NaN
        spellings |= {NONE_LABEL} if spellings else set()
        seen = {position: np.append(codes, none[position]) for position, codes in seen.items()}
    folds = {}
    for position, codes in seen.items():
        # Where the pipeline would raise an error, the cell is none of the known categories.
        none_of_them = 0.0 if set(codes) <= {0, 1} and prober.library.inputs[position].is_numeric else -1.0
        fold = _engine.InputFold(source.rank, prober.compared(position, (missing or {}).get(position, none_of_them)))
        fold.other = prober.compared(position, (other or {}).get(position, none_of_them))
        fold.codes = [prober.compared(position, code) for code in codes]
        folds[position] = fold
    return FoldedCategories(labels, spellings, folds)
