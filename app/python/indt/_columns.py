"""Arrays and data frames as the engine's columns. Each cell is copied once, into the memory that the engine keeps."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from . import _engine
from ._calls import Array, array_of, checked_text, key_of, label_of, warn

SECONDS_PER_DAY = 86_400
NONE_LABEL = "<None>"
"""The category for None, where an imported pipeline tells it from NaN."""


class Kind(enum.Enum):
    NUMBERS = enum.auto()
    DATES = enum.auto()
    TRUTHS = enum.auto()
    CATEGORIES = enum.auto()
    TEXT = enum.auto()


@dataclasses.dataclass(frozen=True)
class GivenForms:
    """How X was written when a pipeline was imported, by column. The engine is more lenient than the pipeline."""

    spellings: dict[str, set[str]] = dataclasses.field(default_factory=dict)
    """Of the categories, blanks included."""
    precisions: dict[str, str] = dataclasses.field(default_factory=dict)
    """Of the numbers that a step computes with."""


class CellError(ValueError, TypeError):
    """scikit-learn expects a TypeError for a cell of the wrong type, and all bad input here is a ValueError."""


def table_of(X: Any, takes_sparse: bool = False) -> pd.DataFrame:
    """X as a pandas frame that shares its memory."""
    if sparse.issparse(X):
        if not takes_sparse:
            raise CellError("X is sparse, which is not supported. Give X.toarray().")
        X = X.toarray(order="F")
    if hasattr(X, "columns") and not isinstance(X, pd.DataFrame):  # Polars, and its like
        X = pd.DataFrame({name: X[name].to_numpy() for name in X.columns}, copy=False)
    if not isinstance(X, pd.DataFrame):
        array = X.astype(float).filled(np.nan) if np.ma.isMaskedArray(X) else np.asarray(X)
        if array.ndim != 2:
            raise ValueError(f"X has the shape {array.shape}, but must have a row for each sample. Reshape your data, "
                             "with X.reshape(-1, 1) for one column or X.reshape(1, -1) for one row.")
        X = pd.DataFrame(array, copy=False, dtype=object if array.dtype == object else None)  # which keeps None
    if 0 in X.shape:
        lacking = "sample" if len(X) == 0 else "feature"
        raise ValueError(f"X has 0 {lacking}(s) (shape={X.shape}) while a minimum of 1 is required.")
    if X.columns.has_duplicates:
        raise ValueError(f"X has two columns named {X.columns[X.columns.duplicated()][0]!r}. Rename one.")
    return X


def has_names(table: pd.DataFrame) -> bool:
    return list(table.columns) != list(range(table.shape[1]))


def default_names(width: int) -> list[str]:
    return [f"x{position}" for position in range(width)]


def names_of(table: pd.DataFrame) -> list[str]:
    if not has_names(table):
        return default_names(table.shape[1])
    return [checked_text(name) or f"column {position + 1}" for position, name in enumerate(table.columns)]


def free_name(wanted: str, taken: Sequence[str]) -> str:
    while wanted in taken:
        wanted += "_"
    return wanted


def kind_of(column: pd.Series) -> Kind:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return Kind.CATEGORIES
    code = column.dtype.kind
    if code == "O":
        code = {"boolean": "b", "complex": "c", "floating": "f", "integer": "f", "mixed-integer-float": "f",
                "decimal": "f", "empty": "f"}.get(pd.api.types.infer_dtype(column, skipna=True), "O")
    if code == "c":
        raise ValueError(f"X, column {column.name!r}: Complex data not supported. Give its two parts as two columns.")
    if code == "M":
        return Kind.DATES
    return Kind.TRUTHS if code == "b" else Kind.NUMBERS if code in "iufm" else Kind.TEXT


def precision_of(column: pd.Series) -> str:
    """That in which NumPy computes with it, beside other columns."""
    dtype = np.dtype(getattr(column.dtype, "numpy_dtype", column.dtype))
    return "single" if dtype.kind in "iuf" and np.result_type(dtype, np.float32) == np.float32 else "double"


def with_none_named(column: pd.Series) -> pd.Series:
    if column.dtype != object:
        return column
    return column.mask(np.array([cell is None for cell in column]), NONE_LABEL)


def numbers_of(column: pd.Series) -> Array:
    """NumPy's own numbers come without a copy. Dates and lengths of time are in seconds."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return column.to_numpy()
    if column.dtype.kind == "M":
        moments = pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy()
        return (moments - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    if column.dtype.kind == "m":
        return column.dt.total_seconds().to_numpy(dtype=float, na_value=np.nan)
    return column.to_numpy(dtype=float, na_value=np.nan)


def add_numbers(frame: _engine.Frame, name: str, column: pd.Series) -> None:
    doubles = _engine.Doubles(len(column))
    values = np.add(numbers_of(column), 0.0, out=array_of(doubles), dtype=float)  # the sum turns -0 into 0
    if column.dtype.kind != "M":
        frame.add_numbers(name, doubles, "number", False, 0)
        return
    utc = column.dt.tz is not None
    with_time = utc or np.any(values % SECONDS_PER_DAY > 0)
    frame.add_numbers(name, doubles, "timestamp" if with_time else "date", utc, 6 if np.any(values % 1 > 0) else 0)


def factorized(column: pd.Series) -> tuple[Array, list[Any]]:
    """Each cell's position among the distinct values, or -1 if it is missing, and those values."""
    try:
        codes, distinct = pd.factorize(column)
    except TypeError as error:
        raise CellError(f"X, column {column.name!r}: each cell of this argument must be a string, a number, a date or "
                        f"a truth value ({error}).") from None
    return codes, list(distinct)


def add_labels(frame: _engine.Frame, name: str, column: pd.Series, are_categories: bool,
               labels: list[str] | None = None) -> None:
    """Without `labels` to choose from, those that occur are sorted, as a file's are."""
    codes, distinct = factorized(column)
    own = [label_of(value) for value in distinct]
    labels = sorted(set(own)) if labels is None else labels
    positions = {label: position for position, label in enumerate(labels)}
    renumbered = np.array([positions[label] for label in own] + [-1], dtype=np.int32)
    frame.add_labels(name, renumbered[codes], labels, are_categories)


def add_for_training(frame: _engine.Frame, name: str, column: pd.Series) -> None:
    kind = kind_of(column)
    if kind in (Kind.NUMBERS, Kind.DATES):
        add_numbers(frame, name, column)
    else:
        add_labels(frame, name, column, kind != Kind.TEXT)


def _with_lookalikes_quoted(column: pd.Series, spellings: set[str]) -> pd.Series:
    """The engine takes "a " for "a", and "TRUE" for "true". In quotes they are unknown, as they are to an encoder."""
    keys = {key_of(spelling).lower() for spelling in spellings}
    quoted = {cell: repr(cell) for cell in factorized(column)[1]
              if isinstance(cell, str) and cell not in spellings and key_of(cell).lower() in keys}
    return column.astype(object).map(lambda cell: quoted.get(cell, cell)) if quoted else column


def _add_like(frame: _engine.Frame, column: pd.Series, known: _engine.Column, is_imported: bool,
              forms: GivenForms) -> None:
    kind = kind_of(column)
    if known.is_numeric and kind in (Kind.NUMBERS, Kind.DATES, Kind.TRUTHS):
        add_numbers(frame, known.name, column)
        return
    if kind == Kind.NUMBERS and {name.lower() for name in known.categories} <= {"false", "true"}:
        column = column.map(lambda cell: {0: False, 1: True}.get(cell, cell))  # as a matrix of floats has them
    if NONE_LABEL in known.categories:
        column = with_none_named(column)
    if spellings := forms.spellings.get(known.name):
        column = _with_lookalikes_quoted(column, spellings)
    # To another library, text such as "?" is a category like any other.
    add_labels(frame, known.name, column, kind != Kind.TEXT or is_imported)


def positions_of_inputs(table: pd.DataFrame, core: _engine.Model) -> list[int]:
    """By name where both the table and training have names, and otherwise by order."""
    all_columns = core.all_columns  # each access makes the list anew
    trained = [all_columns[position] for position in core.offered]
    names = names_of(table)
    if has_names(table) and (trained != default_names(len(trained)) or set(trained) <= set(names)):
        return core.inputs_by_name(names)
    return core.inputs_by_order(table.shape[1])


def new_rows(table: pd.DataFrame, core: _engine.Model, forms: GivenForms) -> _engine.Frame:
    """A column for each of the model's inputs."""
    frame, changed = _engine.Frame("X", len(table)), []
    for known, position in zip(core.inputs, positions_of_inputs(table, core)):
        column = table.iloc[:, position]
        _add_like(frame, column, known, core.is_imported, forms)
        imported_in = forms.precisions.get(known.name)
        if imported_in and column.dtype.kind in "iuf" and precision_of(column) != imported_in:
            changed.append(known.name)
    if changed:
        warn([f"The pipeline was imported with {changed[0]!r} in {forms.precisions[changed[0]]} precision. Its steps "
              "round otherwise in this one, so its own answers may differ from these. Give X in the types it had."])
    return frame


def cells_of(values: Array, column: _engine.Column) -> Array:
    """The engine's values for a numeric column, as numbers, dates or times."""
    if column.unit == "number":
        return values
    microseconds = np.round(values * 1e6).astype("timedelta64[us]")
    return microseconds if column.unit == "time" else np.datetime64(0, "us") + microseconds
