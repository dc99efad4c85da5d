"""What scikit-learn, XGBoost and LightGBM each do with the matrix that reaches their model."""

from __future__ import annotations

import abc
import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from . import _engine, sklearn_to_indt
from ._calls import Array, key_of


def column_of(block: Any, position: int) -> pd.Series:
    """Of a frame, an array or a sparse matrix."""
    if isinstance(block, pd.DataFrame):
        return block.iloc[:, position]
    if sparse.issparse(block):
        return pd.Series(block.tocsc()[:, [position]].toarray().ravel())
    return pd.Series(np.asarray(block).reshape(len(block), -1)[:, position])


class Library(abc.ABC):
    """A fitted model, with its trees as the engine has read them."""

    tolerance = 1e-6  # the engine rounds a leaf's probabilities to 1 / 14,414,400
    rounds = "all"

    def __init__(self, model: Any, sample: Any) -> None:
        """`sample` is some rows as they reach the model."""
        self.model, self.sample = model, sample
        self.imported = _engine.ImportedModel(self.content(), self.rounds)
        self.inputs, self.class_count = self.imported.inputs, len(self.imported.classes)

    @abc.abstractmethod
    def content(self) -> bytes:
        """The model's file."""

    def missing_marker(self, position: int) -> float | None:
        """A number that the model takes for a missing value at this input."""
        return self.inputs[position].missing_marker

    def category_names(self, position: int) -> list[Any]:
        """In the order of their codes, if the model has names for them."""
        return list(self.inputs[position].categories)

    def categories(self, position: int) -> list[Any] | None:
        """The values that the model tells apart at this input, or None if it takes numbers there."""
        own = self.inputs[position]
        if self.category_names(position):
            return self.category_names(position)
        if own.is_numeric:
            return None
        if isinstance(column_of(self.sample, position).dtype, pd.CategoricalDtype):
            return []
        return sorted({*own.seen, *(code for codes in own.sets for code in codes)})

    def numbers(self, block: Any, position: int) -> Array:
        """What the trees compare at this input, before any missing marker: a number, or a category's code."""
        column, names = column_of(block, position), self.category_names(position)
        if not names:
            return self.unnamed_numbers(column, position)
        codes = {key_of(name): code for code, name in enumerate(names)}
        spelt = {str(name): code for code, name in enumerate(names)}
        unknown = math.nan if self.inputs[position].is_numeric else -1
        return np.array([self.missing_code(cell) if pd.isna(cell)
                         else spelt.get(str(cell), codes.get(key_of(cell), unknown)) for cell in column], dtype=float)

    def missing_code(self, cell: Any) -> float:
        return math.nan

    def unnamed_numbers(self, column: pd.Series, position: int) -> Array:
        numbers = (column.astype(object) if column.dtype.kind == "O" else column).to_numpy(float, na_value=np.nan)
        return numbers if self.inputs[position].is_numeric else np.trunc(numbers)

    def outputs(self, block: Any) -> tuple[Array | None, Array | None]:
        """The model's own answers, and its probabilities. A bare booster gives only one of the two."""
        probabilities = self.model.predict_proba(block) if self.class_count else None
        return np.ravel(self.model.predict(block)), probabilities

    def booster_outputs(self, outputs: Array) -> tuple[Array | None, Array | None]:
        if outputs.ndim == 2 and self.class_count > 0:
            return None, outputs
        if self.class_count == 2:
            return None, np.column_stack([1 - outputs, outputs])
        return np.ravel(outputs), None


class ScikitLearn(Library):
    def content(self) -> bytes:
        return sklearn_to_indt.to_json(self.model).encode()

    def missing_code(self, cell: Any) -> float:
        """In that file None is the missing category, and NaN goes with the unknown ones."""
        return math.nan if cell is None else -1


class XGBoost(Library):
    tolerance = 1e-4  # it adds up its leaves in single precision

    def __init__(self, model: Any, sample: Any) -> None:
        self.is_booster = not hasattr(model, "get_booster")
        self.rounds = "all" if self.is_booster else "best"
        super().__init__(model, sample)

    def content(self) -> bytes:
        return bytes((self.model if self.is_booster else self.model.get_booster()).save_raw("json"))

    def missing_marker(self, position: int) -> float | None:
        marker = getattr(self.model, "missing", None)
        if marker is not None and not math.isnan(marker):
            return float(marker)
        return 0.0 if sparse.issparse(self.sample) else None

    def unnamed_numbers(self, column: pd.Series, position: int) -> Array:
        if isinstance(column.dtype, pd.CategoricalDtype):
            return np.where(column.isna(), np.nan, column.cat.codes)
        return super().unnamed_numbers(column, position)

    def outputs(self, block: Any) -> tuple[Array | None, Array | None]:
        if not self.is_booster:
            return super().outputs(block)
        import xgboost

        matrix = xgboost.DMatrix(block, enable_categorical=True, feature_types=self.model.feature_types)
        return self.booster_outputs(self.model.predict(matrix, validate_features=False))


class LightGBM(Library):
    def __init__(self, model: Any, sample: Any) -> None:
        self.booster = model.booster_ if hasattr(model, "fit") else model
        dtypes = sample.dtypes if isinstance(sample, pd.DataFrame) else []
        categorical = [position for position, dtype in enumerate(dtypes) if isinstance(dtype, pd.CategoricalDtype)]
        self.names = dict(zip(categorical, self.booster.pandas_categorical or []))
        super().__init__(model, sample)

    def content(self) -> bytes:
        return str(self.booster.model_to_string()).encode()

    def category_names(self, position: int) -> list[Any]:
        return list(self.names.get(position, []))

    def outputs(self, block: Any) -> tuple[Array | None, Array | None]:
        if self.booster is self.model:
            return self.booster_outputs(self.booster.predict(block))
        return super().outputs(block)


def library_of(model: Any, sample: Any) -> Library:
    packages = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    if "xgboost" in packages:
        return XGBoost(model, sample)
    if "lightgbm" in packages:
        return LightGBM(model, sample)
    if not isinstance(model, sklearn_to_indt.MODELS):
        raise ValueError(f"{type(model).__name__} is not supported. Give a tree, a forest or gradient boosting of "
                         "scikit-learn, XGBoost or LightGBM, or a Pipeline that ends in one.")
    return ScikitLearn(model, sample)
