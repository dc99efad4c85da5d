"""Follows each column of X through a pipeline's steps, to the model's inputs.

This finds only where an input comes from. What the steps do to its values is measured apart from it.
"""

from __future__ import annotations

import dataclasses
import math
import numbers
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import impute, preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.utils import _safe_indexing

from ._calls import Array, key_of
from ._columns import Kind, kind_of
from ._libraries import column_of

COLUMN_BY_COLUMN = (preprocessing.StandardScaler, preprocessing.MinMaxScaler, preprocessing.MaxAbsScaler,
                    preprocessing.RobustScaler, preprocessing.QuantileTransformer, preprocessing.PowerTransformer,
                    preprocessing.Binarizer, preprocessing.OrdinalEncoder)


@dataclasses.dataclass(frozen=True)
class Lane:
    """One column somewhere in the pipeline."""

    source: int
    """The column of X that it follows from."""
    steps: tuple[str, ...] = ()
    categories: tuple[Any, ...] | None = None
    """The values that are told apart, once it has been encoded."""
    markers: tuple[float, ...] = ()
    """The numbers that an imputer takes for missing."""
    custom_step: str = ""
    """A step of the user's own, of which nothing is known but what it does to the cells that are tried."""
    fault: str = ""
    """Why it is no function of one column. That matters only if a tree tests it."""

    def route(self) -> str:
        return ("the step " if len(self.steps) == 1 else "the steps ") + ", ".join(self.steps or ["of the model"])


@dataclasses.dataclass
class Source:
    """A column of X, and the tested inputs that follow from it."""

    position: int
    name: str
    rank: int
    """Its position among the columns that are used."""
    lanes: dict[int, Lane]

    def refusal(self, reason: str) -> ValueError:
        return ValueError(f"The column {self.name!r} cannot be followed to the model: {reason}. Give the model alone, "
                          "with the columns as they reach it.")

    def route(self) -> str:
        return max(self.lanes.values(), key=lambda lane: len(lane.steps)).route()


def transformed(step: Any, block: Any) -> Any:
    """Samplers, which have no transform, act only in training."""
    return step.transform(block) if hasattr(step, "transform") else block


def _as_frame(block: Any) -> pd.DataFrame:
    return pd.DataFrame(block.toarray() if sparse.issparse(block) else block).reset_index(drop=True)


def _changed_by_shuffling(step: Any, block: Any, shuffled: Array, before: pd.DataFrame) -> Array:
    frame = _as_frame(block)
    order = np.random.default_rng(0).permutation(len(frame))
    for position in np.flatnonzero(shuffled):
        frame.isetitem(position, frame.iloc[order, position].array)
    given = frame if isinstance(block, pd.DataFrame) else frame.to_numpy()
    after = _as_frame(step.transform(given.ravel() if np.ndim(block) == 1 else given))
    return ((after.astype(object) != before.astype(object)) & ~(after.isna() & before.isna())).any().to_numpy()


def _measured_origins(step: Any, block: Any, width: int) -> list[int | None]:
    """For a step of unknown kind: each output's one input, or None if it has several or none.

    For each bit of an input's position, the columns with a 1 there are shuffled, and then those with a 0. An output of
    one input changes just once, which gives that bit.
    """
    before = _as_frame(step.transform(block))
    origins = np.zeros(before.shape[1], dtype=int)
    mixed, constant = np.zeros((2, before.shape[1]), dtype=bool)
    for bit in range((width - 1).bit_length()):
        ones = np.arange(width) >> bit & 1 == 1
        with_ones, with_zeros = (_changed_by_shuffling(step, block, half, before) for half in (ones, ~ones))
        origins += with_ones.astype(int) << bit
        mixed |= with_ones & with_zeros
        constant |= ~with_ones & ~with_zeros
    return [None if mixed[output] or (constant[output] and len(origins) != width)
            else output if constant[output] else int(origin) for output, origin in enumerate(origins)]


def _origins(step: Any, block: Any, width: int) -> list[int | None]:
    """The input that each of the step's outputs follows from."""
    if type(step) in COLUMN_BY_COLUMN:
        return list(range(width))
    if type(step) is preprocessing.OneHotEncoder:
        return [position for position, outputs in enumerate(step._n_features_outs) for _ in range(outputs)]
    if type(step) is impute.MissingIndicator:
        return list(step.features_)
    if type(step) is impute.SimpleImputer:
        flags = list(step.indicator_.features_) if step.add_indicator else []
        keeps_all = _as_frame(step.transform(block)).shape[1] == width + len(flags)
        return [at for at, fill in enumerate(step.statistics_) if keeps_all or not pd.isna(fill)] + flags
    if hasattr(step, "get_support"):
        return list(step.get_support(indices=True))
    return _measured_origins(step, block, width)


class Tracer:
    def __init__(self, sample: pd.DataFrame) -> None:
        """`sample` has the rows of X that go through the steps."""
        self.sample = sample

    def through(self, step: Any, name: str, block: Any, lanes: list[Lane]) -> list[Lane]:
        """The lanes of the step's outputs, from those of `block`, which is its input."""
        if isinstance(step, str) or not hasattr(step, "transform"):
            return [] if step == "drop" else lanes
        if isinstance(step, Pipeline):
            for own_name, inner in step.steps:
                lanes = self.through(inner, own_name, block, lanes)
                block = transformed(inner, block)
            return lanes
        if isinstance(step, FeatureUnion):
            return [lane for own_name, inner in step.transformer_list
                    for lane in self.through(inner, own_name, block, lanes)]
        if isinstance(step, ColumnTransformer):
            return self._through_columns(step, block, lanes)
        return self._through_one(step, f"{name!r} ({type(step).__name__})", block, lanes)

    def encoded(self, lane: Lane, values: pd.Series, categories: Any) -> Lane:
        """The lane once something tells these categories apart. `values` are its own, for the sample."""
        if lane.categories is not None or lane.fault:
            return lane
        source = self.sample.iloc[:, lane.source]
        if kind_of(source) == Kind.NUMBERS and any(
                key_of(cell) != key_of(value) for cell, value in zip(source, values)
                if not pd.isna(cell) and cell not in lane.markers):
            return dataclasses.replace(lane, fault=f"categories are made of numbers that {lane.route()} changed")
        return dataclasses.replace(lane, categories=tuple(value for value in categories if not pd.isna(value)))

    def _through_columns(self, step: Any, block: Any, lanes: list[Lane]) -> list[Lane]:
        positions = np.arange(len(lanes))[np.newaxis]
        if isinstance(block, pd.DataFrame):
            positions = pd.DataFrame(positions, columns=block.columns)
        outputs = []
        for name, inner, columns in step.transformers_:
            if step.output_indices_[name].start < step.output_indices_[name].stop:
                chosen = [lanes[position] for position in np.ravel(_safe_indexing(positions, columns, axis=1))]
                outputs += self.through(inner, name, _safe_indexing(block, columns, axis=1), chosen)
        return outputs

    def _through_one(self, step: Any, title: str, block: Any, lanes: list[Lane]) -> list[Lane]:
        if getattr(step, "func", "") is None:  # which is how a ColumnTransformer passes columns on
            return lanes
        if hasattr(step, "categories_"):
            lanes = [self.encoded(lane, column_of(block, position), known)
                     for position, (lane, known) in enumerate(zip(lanes, step.categories_))]
        marker = getattr(step, "missing_values", None)
        markers = (float(marker),) if isinstance(marker, numbers.Real) and not math.isnan(marker) else ()
        is_known = (isinstance(step.func, np.ufunc) if isinstance(step, preprocessing.FunctionTransformer)
                    else type(step).__module__.startswith("sklearn."))
        lanes = [dataclasses.replace(lane, steps=(*lane.steps, title), markers=lane.markers + markers,
                                     custom_step=lane.custom_step if is_known else title) for lane in lanes]
        mixed = Lane(0, fault=f"the step {title} makes a column that follows from no single column")
        return [mixed if origin is None else lanes[origin] for origin in _origins(step, block, len(lanes))]
