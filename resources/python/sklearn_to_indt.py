"""Saves a scikit-learn tree model as the JSON that indt imports.

    from sklearn_to_indt import save
    save(model, "model.json")

Then: indt fit data.csv --forest model.json

It takes a decision tree, a random forest, extra trees, gradient boosting or histogram gradient boosting.
"""

from __future__ import annotations

import json
import math
import os
from typing import Any, Callable

import numpy as np
from sklearn import ensemble, tree
from sklearn.base import is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.validation import check_is_fitted

Json = dict[str, Any]
# A node, and the ids of the children that yes and no lead to. A leaf has none.
Listed = tuple[Json, tuple[int, ...]]

TREES = tree.DecisionTreeClassifier, tree.DecisionTreeRegressor
FORESTS = (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor,
           ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor)
BOOSTED = ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor
HISTOGRAM = ensemble.HistGradientBoostingClassifier, ensemble.HistGradientBoostingRegressor
MODELS = TREES + FORESTS + BOOSTED + HISTOGRAM


def save(model: Any, path: str | os.PathLike[str]) -> None:
    """Writes a fitted model. One that indt cannot hold raises ValueError, and nothing is written."""
    text = to_json(model)
    with open(path, "w", encoding="utf-8") as output:
        output.write(text)


def to_json(model: Any) -> str:
    """The text that `save` writes."""
    if not isinstance(model, MODELS):
        raise ValueError(f"{type(model).__name__} is not supported. Give a tree, a forest or gradient boosting, "
                         "or for a pipeline use indt.from_model.")
    check_is_fitted(model)
    if getattr(model, "n_outputs_", 1) > 1:
        raise ValueError("A model with several targets is not supported.")
    file: Json = {
        "format": "indt-trees",
        "task": "classification" if is_classifier(model) else "regression",
        "classes": [str(label) for label in model.classes_] if is_classifier(model) else [],
        "columns": [{"type": "numeric"} for _ in range(model.n_features_in_)],
    }
    if hasattr(model, "feature_names_in_"):
        file["inputs"] = [str(name) for name in model.feature_names_in_]
    if getattr(model, "loss", None) == "quantile":
        file["quantile"] = True
    if isinstance(model, HISTOGRAM):
        _add_histogram_boosting(model, file)
    elif isinstance(model, BOOSTED):
        _add_boosting(model, file)
    else:
        members = model.estimators_ if isinstance(model, FORESTS) else [model]
        file["trees"] = [{"nodes": _cart_nodes(member)} for member in members]
    return json.dumps(file, allow_nan=False)


def _nodes(read: Callable[[int], Listed], covers: Any) -> list[Json]:
    """Node i has the children 2i and 2i + 1."""
    nodes, waiting = [], [(0, 1)]
    for position, index in waiting:
        if index >= 2**63:
            raise ValueError("A tree is deeper than 62, which is the limit. Set max_depth.")
        node, children = read(position)
        nodes.append({"index": index, "cover": float(covers[position]), **node})
        waiting += [(int(child), 2 * index + side) for side, child in enumerate(children)]
    return nodes


def _split(column: int, threshold: float, missing_left: bool) -> Json:
    test = {"threshold": float(threshold)} if math.isfinite(threshold) else {"present": True}
    return {"column": int(column), "missing": "left" if missing_left else "right", **test}


def _widened(threshold: float) -> float:
    """CART rounds a cell to float32 before it compares. This is the largest double that then passes."""
    if not math.isfinite(threshold):
        return threshold
    low = np.float32(threshold)
    if float(low) > threshold:
        low = np.nextafter(low, np.float32(-np.inf))
    middle = (float(low) + float(np.nextafter(low, np.float32(np.inf)))) / 2
    return middle if np.float32(middle) == low else math.nextafter(middle, -math.inf)


def _cart_nodes(estimator: Any, factor: float = 1.0) -> list[Json]:
    cart = estimator.tree_
    lefts, rights, columns, thresholds = cart.children_left, cart.children_right, cart.feature, cart.threshold
    values, missing_left = cart.value[:, 0], getattr(cart, "missing_go_to_left", np.zeros(cart.node_count))

    def read(at: int) -> Listed:
        if lefts[at] >= 0:
            return _split(columns[at], _widened(float(thresholds[at])), missing_left[at]), (lefts[at], rights[at])
        if is_classifier(estimator):
            return {"probabilities": (values[at] / values[at].sum()).tolist()}, ()
        return {"value": factor * float(values[at, 0])}, ()

    return _nodes(read, cart.weighted_n_node_samples)


def _add_rounds(file: Json, link: str, start: list[float], rounds: list[list[list[Json]]]) -> None:
    """With two classes a round has one tree, which adds to the second."""
    classes = file["classes"]
    file["boosting"] = {"link": "softmax" if classes else link, "start": [0.0] * (len(classes) - len(start)) + start}
    file["trees"] = [{"nodes": nodes, **({"class": classes[at - len(trees)]} if classes else {})}
                     for trees in rounds for at, nodes in enumerate(trees)]


def _add_boosting(model: Any, file: Json) -> None:
    if model.init_ != "zero" and not isinstance(model.init_, (DummyClassifier, DummyRegressor)):
        raise ValueError("Gradient boosting from an init estimator is not supported.")
    scale = 2.0 if model.loss == "exponential" else 1.0  # whose score is half the log-odds
    start = scale * model._raw_predict_init(np.zeros((1, model.n_features_in_), np.float32))[0]
    rounds = [[_cart_nodes(member, scale * model.learning_rate) for member in trees] for trees in model.estimators_]
    _add_rounds(file, "identity", start.tolist(), rounds)


def _histogram_columns(model: Any) -> tuple[list[int], dict[int, dict[int, str | None]]]:
    """The input behind each column that the trees test, and each categorical input's categories by code."""
    inputs = list(range(model.n_features_in_))
    categorical = [] if model.is_categorical_ is None else [at for at in inputs if model.is_categorical_[at]]
    if getattr(model, "_preprocessor", None) is None:  # before version 1.4 a category is its own code
        known = {at: model._bin_mapper.bin_thresholds_[at] for at in categorical}
        return inputs, {at: {int(code): str(int(code)) for code in codes} for at, codes in known.items()}
    lists = model._preprocessor.named_transformers_["encoder"].categories_
    for at, known in zip(categorical, lists):
        if any(name is None for name in known) and any(name != name for name in known):
            raise ValueError(f"Column {at} has both None and NaN, which the model tells apart and a data file cannot. "
                             "Replace one by the other, and train again.")
    # NaN is missing, but None is a category of its own.
    names = {at: {code: None if name is None else str(name) for code, name in enumerate(known) if name == name}
             for at, known in zip(categorical, lists)}
    return categorical + [at for at in inputs if at not in names], names


def _add_histogram_boosting(model: Any, file: Json) -> None:
    file["covers"] = "rows"
    inputs, categories = _histogram_columns(model)
    for at, names in categories.items():
        named = [name for name in names.values() if name is not None]
        file["columns"][at] = {"type": "categorical", "categories": named}

    def read(predictor: Any, at: int) -> Listed:
        node = predictor.nodes[at]
        if node["is_leaf"]:
            return {"value": float(node["value"])}, ()
        column, missing_left = inputs[node["feature_idx"]], bool(node["missing_go_to_left"])
        children = node["left"], node["right"]
        if not node["is_categorical"]:
            return _split(column, node["num_threshold"], missing_left), children
        # An unseen category goes with the missing values here, and answers no in indt.
        words = predictor.raw_left_cat_bitsets[node["bitset_idx"]].tolist()
        chosen = [name for code, name in categories[column].items()
                  if bool(words[code // 32] >> code % 32 & 1) != missing_left]
        test = {"missing": "left" if None in chosen else "right",  # in a data file, None is an empty cell
                "categories": [name for name in chosen if name is not None]}
        return {"column": column, **test}, children[::-1 if missing_left else 1]

    link = {"IdentityLink": "identity", "LogLink": "exp"}.get(type(model._loss.link).__name__, "logistic")
    rounds = [[_nodes(lambda at: read(predictor, at), predictor.nodes["count"]) for predictor in trees]
              for trees in model._predictors]
    _add_rounds(file, link, np.ravel(model._baseline_prediction).tolist(), rounds)
