"""X, y and the rows' weights as the engine's data set."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import type_of_target

from . import _engine
from ._calls import Array, errors_by_rows, label_of, options_of
from ._columns import add_labels, add_numbers, free_name


def target_of(y: Any, rows: int, has_classes: bool) -> pd.Series:
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None.")
    name = y.columns[0] if isinstance(y, pd.DataFrame) and y.shape[1] == 1 else getattr(y, "name", None)
    values = np.asarray(y)
    if values.dtype.kind == "c":
        raise ValueError("y: Complex data not supported.")
    target = pd.Series(column_or_1d(values, warn=True), name=str(name or "y"), copy=False)
    if len(target) != rows:
        raise ValueError(f"X has {rows:,} rows and y has {len(target):,}. Give one target for each row.")
    if target.isna().any():
        raise ValueError(f"y is NaN or None in row {target.isna().argmax()}. Leave out the rows without a target.")
    target = target.infer_objects()
    if target.dtype.kind == "f" and np.isinf(target).any():
        raise ValueError(f"y is infinity in row {np.isinf(target).argmax()}. Leave out those rows.")
    if has_classes and target.dtype.kind == "f" and type_of_target(target) == "continuous":
        raise ValueError("Unknown label type: y is continuous. Use a regressor, or give classes.")
    if not has_classes and target.dtype.kind not in "biuf":
        try:
            return target.astype(float)
        except (TypeError, ValueError):
            raise ValueError(f"y holds values such as {target.iloc[0]!r}, and a regressor needs numbers.") from None
    return target


def classes_of(target: pd.Series) -> Array:
    try:
        classes = np.unique(np.asarray(target.unique()))
    except TypeError:
        raise ValueError("Unknown label type: y mixes text and numbers. Make its classes all of one type.") from None
    if len({label_of(label) for label in classes}) < len(classes):
        raise ValueError("y has classes that differ only in the blanks around them. Strip those.")
    return classes


def weights_of(sample_weight: Any, rows: int) -> Array:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.ndim == 0:
        return np.full(rows, weights)
    if weights.shape != (rows,):
        raise ValueError(f"`sample_weight` has the shape {weights.shape}, but must have one weight for each of the "
                         f"{rows:,} rows.")
    if not (usable := np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError(f"`sample_weight` is {weights[usable.argmin()]} in row {usable.argmin()}, but must be a "
                         "number from 0 up.")
    if not weights.any():
        raise ValueError("`sample_weight` is zero for every row, so no row counts.")
    return weights


def read(frame: _engine.Frame, names: list[str], target: pd.Series, has_classes: bool, weights: Array | None,
         reading: Mapping[str, Any]) -> tuple[_engine.Data, list[str]]:
    """Adds the target and the weights to a frame of these columns. Returns the data set, and the notes on it."""
    options = {**reading, "target": free_name(target.name, names),
               "task": "classification" if has_classes else "regression"}
    if has_classes:
        add_labels(frame, options["target"], target, are_categories=True)
    else:
        add_numbers(frame, options["target"], target)
    if weights is not None:
        options["weights"] = free_name("sample_weight", [*names, options["target"]])
        add_numbers(frame, options["weights"], pd.Series(weights, copy=False))
    with errors_by_rows():
        return _engine.read_frame(frame, options_of(options))
