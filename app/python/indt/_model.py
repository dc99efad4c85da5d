"""A fitted model, wherever its trees came from."""

from __future__ import annotations

import copyreg
import os
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.utils.metaestimators import available_if

from . import _engine, _networks, _program
from ._calls import (Array, FileName, Progress, array_of, errors_by_rows, label_of, options_of, reporting,
                     thread_count, tree_number, warn)
from ._columns import GivenForms, cells_of, has_names, new_rows, table_of
from ._drawing import svg_of
from ._explanation import explanation_of


def _unpickled(content: bytes) -> _engine.Model:
    return _engine.open_bytes(content)


# A pickle holds the export "model", which has no rows, and which every later release opens.
copyreg.pickle(_engine.Model, lambda core: (_unpickled, (core.export_bytes("model", None),)))


class Model:
    """Trees that predict, explain and export. `from_model`, `open` and the estimators' `fit` make one."""

    classes_: Array
    """Of a classifier, in the order of `predict_proba`."""
    notes_: list[str]
    """What a reader of its results should know, a sentence each."""
    report_: str
    """Of a small tree: how it does beside CART and a forest."""
    _core: _engine.Model
    _labels: Array | None  # the classes, in the engine's order
    _forms = GivenForms()

    def predict(self, X: Any) -> Array:
        """Columns are found by name if X has names, and otherwise by their order."""
        answers, _ = self._answer(X, with_probabilities=False)
        if self._labels is None:
            return cells_of(answers, self._core.target)
        return self._labels[answers.astype(int)]

    @available_if(lambda model: model._has_classes())
    def predict_proba(self, X: Any) -> Array:
        """A column for each of `classes_`. A forest that was grown here gives the shares of its vote."""
        answers, probabilities = self._answer(X, with_probabilities=True)
        positions = {label_of(name): position for position, name in enumerate(self._core.target.categories)}
        order = [positions[label_of(label)] for label in self.classes_]
        return probabilities.reshape(len(answers), -1)[:, order]

    def explain(self, X: Any, label: Any = None, progress: Progress = False) -> Any:
        """Each row's exact Shapley values, as an `Explanation` that shap's plots can draw.

        `label` is the class to explain. By default it is `positive_class`, and among three or more each row's own
        answer. A boosted model's values are on the scale of its total, before the link.
        """
        core, table = self._fitted(), self._table_of(X)
        name = None if label is None else label_of(label)
        if self._labels is None and name is not None:
            raise ValueError("`label` is for classes, and this model predicts a number. Leave it out.")
        frame = new_rows(table, core, self._forms)
        with reporting(progress) as reporter, errors_by_rows():
            found = core.explain(frame, name, self._threads(), reporter)
        warn(found.warnings)
        return explanation_of(found, table, core, self._labels)

    def rules(self, tree: int | None = None) -> str:
        """A line for each leaf, of all the trees or of one. Trees count from 0."""
        return self._fitted().export_bytes("rules", None if tree is None else tree_number(tree)).decode()

    def summarize(self, progress: Progress = False, **options: Any) -> Model:
        """The small tree that best follows this model. It takes the options of `indt summarize`."""
        with reporting(progress) as reporter:
            core, report = _engine.summarize(self._fitted(), self._options(options), reporter)
        summary = self._like(core)
        summary.report_ = report
        return summary

    def export(self, path: FileName, format: str, tree: int | None = None, table_name: str = "data") -> None:
        """Writes any format of `indt export`. Pictures and the report need the program."""
        tree = None if tree is None else tree_number(tree)
        if format in _program.PAINTED_FORMATS:
            warn(_program.paint(self._fitted(), os.fspath(path), format, tree))
        else:
            warn(self._fitted().export_file(os.fsencode(path), str(format), tree, str(table_name)))

    def save(self, path: FileName, data: bool = True) -> None:
        """Writes a file for `open`, the window and the command line. It holds the rows, unless `data` is False."""
        if data:
            self._fitted().save(os.fsencode(path))
        else:
            self.export(path, "model")

    def fit_networks(self, method: str = "single", progress: Progress = False,
                     **options: Any) -> _networks.FittedNetworks:
        """Stores the trees in networks, by "single", "meta" or "shared". It takes the fitting options of `indt fit`."""
        if "random_state" in options:
            options["fit_seed"] = options_of({"random_state": options.pop("random_state")})["seed"]
        with reporting(progress) as reporter:
            core, notes = _engine.fit_networks(self._fitted(), self._options({**options, "method": method}), reporter)
        warn(notes)
        return _networks.networks_of(self._like(core))

    def networks(self) -> _networks.FittedNetworks:
        """The networks that an opened run already has."""
        if not self._fitted().has_networks:
            raise ValueError("This model has no networks. Call `fit_networks`.")
        return _networks.networks_of(self)

    def encode(self, tree: int = 0, coordinates: str = "binary", recipe: str = "exact") -> _networks.Samples:
        """One tree as coordinates and targets, for a network of one's own to learn."""
        options = options_of({"coordinates": coordinates, "recipe": recipe})
        return _networks.samples_of(self._fitted(), tree_number(tree), options)

    def decode(self, network: Callable[[Array], Any], tree: int = 0, coordinates: str = "binary",
               recipe: str = "exact") -> _networks.DecodedTree:
        """Builds a tree from the network's outputs alone, and compares it with the original node by node.

        The network is a function from a matrix of coordinates to a matrix like the targets. The other arguments must be
        those that `encode` had.
        """
        options = options_of({"coordinates": coordinates, "recipe": recipe})
        return _networks.decoded_by(network, self, tree_number(tree), options)

    @property
    def n_trees(self) -> int:
        return self._fitted().trees

    @property
    def has_data(self) -> bool:
        """False after pickling, or after `save(path, data=False)`."""
        return self._fitted().has_data

    @property
    def positive_class(self) -> Any:
        """The class of interest, which is by default the rarer of two. Otherwise it is None."""
        position = self._fitted().positive_class
        return None if position is None or self._labels is None else self._labels[position]

    def __repr__(self) -> str:
        core = self._fitted()
        return f"<indt.Model of {core.target.name!r}: trees={core.trees:,}, nodes={core.nodes:,}>"

    def _repr_svg_(self) -> str | None:
        if not hasattr(self, "_core") or self._core.trees != 1:
            return None
        return svg_of(self._core.nodes_in_words(0))

    def _take(self, core: _engine.Model, classes: Array | None) -> None:
        """`classes` are Python's own values, in the order in which `predict_proba` gives them."""
        self._core, self._labels, self.notes_ = core, None, []
        if classes is not None:
            self.classes_ = classes
            positions = {label_of(label): position for position, label in enumerate(classes)}
            names = core.target.categories
            self._labels = classes[[positions.get(name, at) for at, name in enumerate(names)]]

    def _like(self, core: _engine.Model) -> Model:
        return model_of(core, None if self._labels is None else self.classes_)

    def _fitted(self) -> _engine.Model:
        if not hasattr(self, "_core"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call `fit` first.")
        return self._core

    def _has_classes(self) -> bool:
        return hasattr(self, "classes_")

    def _threads(self) -> int:
        return thread_count(getattr(self, "n_jobs", None))

    def _options(self, given: dict[str, Any]) -> dict[str, str]:
        return options_of({"n_jobs": getattr(self, "n_jobs", None), **given})

    def _table_of(self, X: Any) -> pd.DataFrame:
        table = table_of(X, takes_sparse=self._fitted().is_imported)
        width = getattr(self, "n_features_in_", table.shape[1])
        if table.shape[1] != width and not (has_names(table) and hasattr(self, "feature_names_in_")):
            raise ValueError(f"X has {table.shape[1]} features, but {type(self).__name__} is expecting {width} "
                             "features as input.")
        return table

    def _answer(self, X: Any, with_probabilities: bool) -> tuple[Array, Array]:
        core = self._fitted()
        frame = new_rows(self._table_of(X), core, self._forms)
        with errors_by_rows():
            answers, probabilities, notes = core.predict(frame, with_probabilities, self._threads())
        warn(notes)
        return array_of(answers), array_of(probabilities)


def model_of(core: _engine.Model, classes: Array | None) -> Model:
    model = Model()
    model._take(core, classes)
    model.notes_ = core.caveats if core.has_data else []
    return model


def _typed(names: list[str]) -> Array:
    """A file knows its classes as text. Plain whole numbers and truth values become Python's own again."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in names):
        return np.array([int(name) for name in names])
    if set(names) <= {"False", "True"}:
        return np.array([name == "True" for name in names])
    return np.array(names, dtype=object)


def open(path: FileName, original: bool = False, progress: Progress = False) -> Model:
    """Opens a run, or a model without its data.

    A run with networks answers by their reconstruction, as on the command line, unless `original` is True.
    """
    with reporting(progress) as reporter:
        core = _engine.open_file(os.fsencode(path), reporter)
    if original:
        core = core.original()
    elif core.has_networks and (inexact := core.trees - _engine.exactness(core)[0]) > 0:
        warn([f"This is the networks' reconstruction, and {inexact} of its trees are not exact. For the original "
              "trees, give `original=True`."])
    return model_of(core, None if core.target.is_numeric else _typed(core.target.categories))
