"""scikit-learn's estimators. Their parameters are the command line's options, with underscores."""

from __future__ import annotations

import numbers
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, Union

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.class_weight import compute_sample_weight

from . import _engine, _training_data
from ._calls import Array, Progress, Reporter, options_of, reporting, warn
from ._columns import Kind, add_for_training, has_names, kind_of, names_of, table_of
from ._model import Model

Column = Union[str, int]
Columns = Union[Column, Sequence[Column], None]
Self = TypeVar("Self", bound="_Estimator")

COLUMN_LISTS = "categorical", "numeric", "keep", "ignore", "forbid"
READING_OPTIONS = "categorical", "numeric", "keep", "ignore", "group", "missing", "date_order", "decimal"

UNLIKE_REPEATED_ROWS = "A row of weight 2 is not two rows: samples and folds draw rows, and `min_leaf` counts them."


def expected_failed_checks(estimator: BaseEstimator) -> dict[str, str]:
    """Those of scikit-learn's checks that cannot apply, each with its reason, as `check_estimator` takes them."""
    checks = {"check_sample_weight_equivalence_on_dense_data": UNLIKE_REPEATED_ROWS}
    if isinstance(estimator, ForestClassifier):
        checks["check_class_weight_classifiers"] = (
            "A leaf of one class keeps it at any weight. The check avoids that in scikit-learn's own trees by setting "
            "min_weight_fraction_leaf, which this forest does not have.")
    return checks


def _name_of(column: Column, option: str, names: list[str]) -> str:
    """A number is a position from 0, unless a column is named so."""
    if str(column) in names:
        return str(column)
    if not isinstance(column, numbers.Integral):
        raise ValueError(f"`{option}` has {column!r}, which is no column of X. Give one of: {', '.join(names[:50])}.")
    if not 0 <= int(column) < len(names):
        raise ValueError(f"`{option}` has the position {column}, and X has only {len(names)} columns.")
    return names[int(column)]


class _Estimator(BaseEstimator, Model):
    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """X is an array or a data frame. Its numbers, text, categories, dates and missing cells are taken as they are.

        What the command line would note about the data is given as a `Note` warning, and kept in `notes_`.
        """
        table = table_of(X)
        names = names_of(table)
        target = _training_data.target_of(y, len(table), self._has_classes())
        classes = _training_data.classes_of(target) if self._has_classes() else None
        options = self._options_for(table)
        weights = self._weights_for(target, sample_weight, options)
        progress = options.pop("progress")
        reading = {name: options.pop(name) for name in READING_OPTIONS}
        frame = _engine.Frame("X", len(table))
        for position, name in enumerate(names):
            add_for_training(frame, name, table.iloc[:, position])
        data, notes = _training_data.read(frame, names, target, self._has_classes(), weights, reading)
        with reporting(progress) as reporter:
            self._take(self._train(data, options_of(options), reporter), classes)
        self.n_features_in_ = len(names)
        self.__dict__.pop("feature_names_in_", None)
        if has_names(table):
            self.feature_names_in_ = np.array(names, dtype=object)
        self.notes_ = warn(notes) + (self._core.caveats if options["test_fraction"] else [])
        return self

    def _train(self, data: _engine.Data, options: dict[str, str], reporter: Reporter | None) -> _engine.Model:
        return _engine.grow_forest(data, {"depth": "0", **options}, reporter)  # None has left it out

    def _keep_parameters(self, arguments: dict[str, Any]) -> None:
        for name, value in arguments.items():
            if name != "self":
                setattr(self, name, value)

    def _options_for(self, table: pd.DataFrame) -> dict[str, Any]:
        names = names_of(table)
        options: dict[str, Any] = self.get_params(deep=False)
        for option in COLUMN_LISTS:
            if options.get(option) is not None:
                columns = [options[option]] if np.isscalar(options[option]) else options[option]
                options[option] = [_name_of(column, option, names) for column in columns]
        if options["group"] is not None:
            options["group"] = _name_of(options["group"], "group", names)
        if not has_names(table):  # whoever builds a matrix means its numbers as inputs, even those that count up
            options["keep"] = (options["keep"] or []) + [
                name for position, name in enumerate(names)
                if name != options["group"] and kind_of(table.iloc[:, position]) == Kind.NUMBERS]
        return options

    @staticmethod
    def _weights_for(target: pd.Series, sample_weight: Any, options: dict[str, Any]) -> Array | None:
        """A mapping of class weights is taken out of the options, and goes into the rows' weights."""
        weights = None if sample_weight is None else _training_data.weights_of(sample_weight, len(target))
        if not isinstance(options.get("class_weight"), Mapping):
            return weights
        by_class = compute_sample_weight(dict(options.pop("class_weight")), np.asarray(target))
        return by_class if weights is None else by_class * weights

    def _has_classes(self) -> bool:
        return isinstance(self, ClassifierMixin)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        drawing = self._repr_svg_()
        if drawing is None:
            return super()._repr_mimebundle_(**options)
        return {"text/plain": repr(self), "image/svg+xml": drawing, "text/html": drawing}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same before scikit-learn 1.6, where the check of weights has another name."""
        declared = {**expected_failed_checks(self), "check_sample_weights_invariance": UNLIKE_REPEATED_ROWS}
        return {"allow_nan": True, "_xfail_checks": declared}


class _SmallTree(_Estimator):
    def _train(self, data: _engine.Data, options: dict[str, str], reporter: Reporter | None) -> _engine.Model:
        core, self.report_ = _engine.find_small_tree(data, options, reporter)
        return core


class SmallTreeClassifier(ClassifierMixin, _SmallTree):
    """One readable tree for classes, as `indt induce` finds it. With no size given it chooses one, up to 16 leaves.

    `cost` maps a class to the cost of missing one of its rows, and `pin` lists nodes such as "1:age<=30". It trains on
    every row, unless `test_fraction` holds some out for `report_`.
    """

    def __init__(self, max_leaves: int | None = None, *, max_depth: int | None = None, min_leaf: int | None = None,
                 loss: str = "probabilities", cost: Mapping[Any, float] | None = None, positive: Any = None,
                 class_weight: str | Mapping[Any, float] | None = None, pairs: bool = False, forbid: Columns = None,
                 pin: str | Sequence[str] | None = None, effort: float = 1.0, taught_rows: int | None = None,
                 proposals: Sequence[str] | None = None,
                 test_fraction: float = 0.0, split: str = "auto", group: Column | None = None,
                 categorical: Columns = None, numeric: Columns = None, keep: Columns = None, ignore: Columns = None,
                 missing: Sequence[Any] | None = None, date_order: str | None = None, decimal: str | None = None,
                 random_state: Any = 0, n_jobs: int | None = None, progress: Progress = False) -> None:
        self._keep_parameters(locals())


class SmallTreeRegressor(RegressorMixin, _SmallTree):
    """One readable tree for a number. See `SmallTreeClassifier`."""

    def __init__(self, max_leaves: int | None = None, *, max_depth: int | None = None, min_leaf: int | None = None,
                 pairs: bool = False, forbid: Columns = None, pin: str | Sequence[str] | None = None,
                 effort: float = 1.0, taught_rows: int | None = None, proposals: Sequence[str] | None = None,
                 test_fraction: float = 0.0, split: str = "auto", group: Column | None = None,
                 categorical: Columns = None, numeric: Columns = None, keep: Columns = None, ignore: Columns = None,
                 missing: Sequence[Any] | None = None, date_order: str | None = None, decimal: str | None = None,
                 random_state: Any = 0, n_jobs: int | None = None, progress: Progress = False) -> None:
        self._keep_parameters(locals())


class ForestClassifier(ClassifierMixin, _Estimator):
    """A random forest for classes, as `indt train` grows it. A `depth` of 0 or None sets no limit.

    It trains on every row, unless `test_fraction` holds some out for the window's scores.
    """

    def __init__(self, trees: int = 10, *, depth: int | None = 5, criterion: str = "gini", min_leaf: int = 1,
                 max_features: int | str = "sqrt", sample_fraction: float = 1.0, no_bootstrap: bool = False,
                 class_weight: str | Mapping[Any, float] | None = None, prune: bool = False, pca: bool = False,
                 vote: str = "majority",
                 test_fraction: float = 0.0, split: str = "auto", group: Column | None = None,
                 categorical: Columns = None, numeric: Columns = None, keep: Columns = None, ignore: Columns = None,
                 missing: Sequence[Any] | None = None, date_order: str | None = None, decimal: str | None = None,
                 random_state: Any = 0, n_jobs: int | None = None, progress: Progress = False) -> None:
        self._keep_parameters(locals())


class ForestRegressor(RegressorMixin, _Estimator):
    """A random forest for a number. See `ForestClassifier`."""

    def __init__(self, trees: int = 10, *, depth: int | None = 5, min_leaf: int = 1, max_features: int | str = "all",
                 sample_fraction: float = 1.0, no_bootstrap: bool = False, prune: bool = False, pca: bool = False,
                 test_fraction: float = 0.0, split: str = "auto", group: Column | None = None,
                 categorical: Columns = None, numeric: Columns = None, keep: Columns = None, ignore: Columns = None,
                 missing: Sequence[Any] | None = None, date_order: str | None = None, decimal: str | None = None,
                 random_state: Any = 0, n_jobs: int | None = None, progress: Progress = False) -> None:
        self._keep_parameters(locals())
