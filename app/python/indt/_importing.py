"""Another library's model, with the preprocessing before it, as one model of the original columns."""

from __future__ import annotations

import dataclasses
import math
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from . import _engine, _training_data
from ._calls import Array, Progress, label_of, options_of, reporting, warn
from ._checking import check_answers
from ._columns import (NONE_LABEL, GivenForms, Kind, add_labels, add_numbers, has_names, kind_of, names_of,
                       precision_of, table_of, with_none_named)
from ._folding_categories import fold_categories
from ._folding_numbers import NumberColumn, find_cuts
from ._libraries import Library, column_of, library_of
from ._model import Model, model_of
from ._probing import Prober, Steps
from ._tracing import Lane, Source, Tracer, transformed

TRACED_ROWS = 2_000


def from_model(model: Any, X: Any, y: Any, sample_weight: Any = None, *, test_fraction: float = 0.2,
               split: str = "auto", random_state: Any = 0, n_jobs: int | None = None,
               progress: Progress = False) -> Model:
    """Takes a fitted tree model of scikit-learn, XGBoost or LightGBM, or a Pipeline or a search that ends in one.

    X and y are rows such as it was trained on. The steps are folded into tests on X's own columns and units. The result
    is checked against the model's own answers on X, and ValueError is raised if any differs. The other options only
    choose the rows that later scores and summaries hold out.
    """
    named_steps, final = _taken_apart(model)
    table = _in_training_order(table_of(X, takes_sparse=True), named_steps[0][1] if named_steps else final)
    steps = Steps(named_steps, X)
    options = options_of({"test_fraction": test_fraction, "split": split, "random_state": random_state,
                          "n_jobs": n_jobs})
    # The steps are tried on extreme and unknown cells, of which they would warn.
    with warnings.catch_warnings(), np.errstate(all="ignore"), reporting(progress) as reporter:
        warnings.simplefilter("ignore")
        report = reporter or (lambda phase, fraction: None)
        report("Reading the model", 0)
        library, sources = _traced(steps, final, table)
        prober = Prober(steps, table, library)
        report("Following the columns", 0)
        folded = _folded(prober, sources)
        has_classes = library.class_count > 0
        target = _training_data.target_of(y, len(table), has_classes)
        classes = _classes_of(library, target) if has_classes else None
        weights = None if sample_weight is None else _training_data.weights_of(sample_weight, len(table))
        data, _ = _training_data.read(folded.frame, names_of(table), target, has_classes, weights,
                                      {"keep": [source.name for source in sources]})
        for note in folded.notes:
            library.imported.add_note(note)
        labels = [] if classes is None else [label_of(label) for label in classes]
        core = library.imported.adopt(data, folded.folds, labels, type(final).__name__, options, reporter)
        result = model_of(core, classes)
        result._forms = folded.forms
        report("Checking the answers", 0)
        check_answers(result, prober, sources)
    warn(folded.notes)
    return result


def _taken_apart(model: Any) -> tuple[list[tuple[str, Any]], Any]:
    """The steps before the model, and the model."""
    model = getattr(model, "best_estimator_", model)
    if not isinstance(model, Pipeline):
        return [], model
    steps, final = _taken_apart(model.steps[-1][1])
    return model.steps[:-1] + steps, final


def _in_training_order(table: pd.DataFrame, first: Any) -> pd.DataFrame:
    """Some libraries take a frame's columns by their order, and so would answer for the wrong ones."""
    trained = getattr(first, "feature_names_in_", getattr(first, "feature_names", None))
    if trained is None and hasattr(first, "feature_name"):
        trained = first.feature_name()
    if trained is None or not has_names(table):
        return table
    columns = {str(name).replace(" ", "_"): name for name in table.columns}  # as LightGBM writes them
    columns.update({str(name): name for name in table.columns})
    return table[[columns[name] for name in trained]] if set(trained) <= set(columns) else table


def _traced(steps: Steps, final: Any, table: pd.DataFrame) -> tuple[Library, list[Source]]:
    """The model's library, and the columns that its trees come to test."""
    sample = table.iloc[np.unique(np.linspace(0, len(table) - 1, TRACED_ROWS).astype(int))].reset_index(drop=True)
    tracer, block, lanes = Tracer(sample), steps.as_given(sample), [Lane(source) for source in range(table.shape[1])]
    for name, step in steps.steps:
        output = transformed(step, block)
        lanes, block = tracer.through(step, name, block, lanes), output
    library = library_of(final, block)
    if len(lanes) != len(library.inputs):
        raise ValueError(f"The model takes {len(library.inputs):,} inputs, and X gives it {len(lanes):,}. Give the "
                         "columns that it was trained on, and any steps before it as a Pipeline.")
    by_source: dict[int, dict[int, Lane]] = {}
    for position in library.imported.thresholds():
        lane = lanes[position]
        if (categories := library.categories(position)) is not None:
            lane = tracer.encoded(lane, column_of(block, position), categories)
        if lane.fault:
            raise ValueError(f"The model's tests cannot be put on the columns of X: {lane.fault}. Give the model "
                             "alone, with the columns as they reach it.")
        by_source.setdefault(lane.source, {})[position] = lane
    if not by_source:
        raise ValueError("The model has no splits, so it gives every row the same answer.")
    names = names_of(table)
    return library, [Source(position, names[position], rank, by_source[position])
                     for rank, position in enumerate(sorted(by_source))]


@dataclasses.dataclass
class _Folded:
    frame: _engine.Frame
    folds: dict[int, _engine.InputFold] = dataclasses.field(default_factory=dict)
    forms: GivenForms = dataclasses.field(default_factory=GivenForms)
    notes: list[str] = dataclasses.field(default_factory=list)


def _holds_numbers(source: Source, column: pd.Series) -> bool:
    """Otherwise the column is folded as categories."""
    kind, encoded = kind_of(column), {lane.categories is not None for lane in source.lanes.values()}
    if kind == Kind.DATES or column.dtype.kind == "m":
        raise source.refusal(f"it holds dates or times, which {source.route()} must read")
    if kind == Kind.NUMBERS and encoded == {False, True}:
        raise source.refusal("it reaches the model both as a number and as categories")
    return kind == Kind.NUMBERS and encoded == {False}


def _add_categories(folded: _Folded, prober: Prober, source: Source) -> None:
    column, found = prober.column(source.position), fold_categories(prober, source)
    named = with_none_named(column) if NONE_LABEL in found.labels else column
    add_labels(folded.frame, source.name, named, are_categories=True, labels=found.labels)
    folded.folds.update(found.folds)
    folded.forms.spellings[source.name] = found.spellings
    if len(found.spellings) > max(100, len(column) / 2):
        folded.notes.append(f"The model tests {source.name!r}, in which nearly every row has its own value. So those "
                            "values are in any pickle or file of it.")


def _folded(prober: Prober, sources: list[Source]) -> _Folded:
    """X for the engine, a fold for each tested input, and what the user should know."""
    folded, used = _Folded(_engine.Frame("X", len(prober.table))), {source.position: source for source in sources}
    thresholds = prober.library.imported.thresholds()
    number_columns = []
    for position, name in enumerate(names_of(prober.table)):
        source, column = used.get(position), prober.column(position)
        if source is None:
            folded.frame.add_unused(name)
        elif _holds_numbers(source, column):
            add_numbers(folded.frame, name, column)
            number_columns.append(NumberColumn(prober, source, thresholds))
            if column.dtype.kind != "O" and any(lane.steps for lane in source.lanes.values()):
                folded.forms.precisions[name] = precision_of(column)
        else:
            _add_categories(folded, prober, source)
    find_cuts(prober, number_columns)
    for numbers in number_columns:
        folded.folds.update(numbers.folds())
        if numbers.known != (-math.inf, math.inf):
            prober.library.imported.add_range(numbers.source.rank, *numbers.known, numbers.markers)
            folded.notes.append(f"{numbers.source.name!r} can be followed through {numbers.source.route()} from "
                                f"{numbers.known[0]:g} to {numbers.known[1]:g}. A row beyond that is refused, and an "
                                "export takes it for the nearest value within.")
    for step in sorted({lane.custom_step for source in sources for lane in source.lanes.values()} - {""}):
        folded.notes.append(f"The step {step} is known only by trying it. If it treats a value specially that these "
                            "rows lack, the import does not.")
    return folded


def _classes_of(library: Library, target: pd.Series) -> Array:
    """A bare booster only numbers its classes, as a label encoder does in sorted order."""
    own, count = _training_data.classes_of(target), library.class_count
    classes = np.asarray(getattr(library.model, "classes_", own if len(own) == count else np.arange(count)))
    unknown = {label_of(label) for label in own} - {label_of(label) for label in classes}
    if unknown:
        raise ValueError(f"y has the class {min(unknown)!r}, which the model does not know. Give y as the model was "
                         "trained on it.")
    return classes
