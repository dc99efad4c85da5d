"""Contributions in the form that shap's plots draw."""

from __future__ import annotations

import dataclasses
import importlib.util
from typing import Any

import numpy as np
import pandas as pd

from . import _engine
from ._calls import Array, array_of
from ._columns import cells_of, names_of, positions_of_inputs


@dataclasses.dataclass(frozen=True, eq=False)
class Explanation:
    """Exact Shapley values. Where shap is installed, a `shap.Explanation` with the same attributes stands in for it."""

    values: Array
    """A row for each row of X, and a column for each of its columns. Tested pairs of columns follow those."""
    base_values: Array
    """A row's base and its values add up to the model's output for it."""
    data: Array
    feature_names: list[str]
    classes: Array | None
    """The class whose output is explained in each row, or None for a regressor."""
    unit: str
    """"probability", "log_odds", "score", "target", "log_target" or "logit_target"."""


def explanation_of(found: _engine.Explained, table: pd.DataFrame, core: _engine.Model, classes: Array | None) -> Any:
    """The columns of X that the model does not use keep their places, and contribute 0."""
    inputs = core.inputs
    pairs = found.shown[len(inputs):]
    places = positions_of_inputs(table, core) + list(range(table.shape[1], table.shape[1] + len(pairs)))
    names = names_of(table) + [""] * len(pairs)
    cells = [table.iloc[:, position] for position in range(table.shape[1])] + [None] * len(pairs)
    values = np.zeros((len(table), len(names)))
    values[:, places] = array_of(found.contributions).reshape(len(table), -1)[:, found.shown]
    engine_names, engine_cells = found.names, found.cells
    for feature, place in zip(found.shown, places):
        names[place] = engine_names[feature]
        if feature >= len(inputs) or names[place] != inputs[feature].name:  # a pair, or a principal component
            cells[place] = array_of(engine_cells[feature])
        elif inputs[feature].is_numeric:  # which X may have as text
            cells[place] = cells_of(array_of(engine_cells[feature]), inputs[feature])
    data = pd.DataFrame({place: np.asarray(column) for place, column in enumerate(cells)}).to_numpy()
    explained = None if classes is None else classes[found.labels]
    if importlib.util.find_spec("shap") is None:
        return Explanation(values, array_of(found.bases), data, names, explained, found.unit)
    import shap  # only now, since it takes seconds

    explanation = shap.Explanation(values, base_values=array_of(found.bases), data=data, feature_names=names)
    explanation.__dict__.update(classes=explained, unit=found.unit)
    return explanation
