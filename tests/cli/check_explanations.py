"""Holds `indt explain` to other libraries' contributions: check_explanations.py INDT xgboost|lightgbm|shap"""

import io
import itertools
import json
import math
import os
import runpy
import sys
import tempfile
import warnings
from typing import Any

import numpy as np
import pandas as pd
from check_models import FRESH, NUMBERS, ROOT, TRAINING, WORDS, categorised, codes_of, indt, needs, one_hot

TARGETS = ["value", "two", "three"]
INPUTS = NUMBERS + WORDS


def import_model(model: str, target: str, columns: list[str]) -> None:
    TRAINING[columns + [target]].to_csv("data.csv", index=False)
    indt("train", "data.csv", "--forest", model, "-o", "run.indt")


def assert_explained(expected: Any, columns: list[str], tolerance: float, *options: str) -> None:
    """`expected` has a column for each of these, and then the base."""
    ours = pd.read_csv(io.StringIO(indt("explain", "run.indt", "rows.csv", *options)))
    assert np.abs(expected[:, :-1]).max() > 0.01
    np.testing.assert_allclose(ours[columns + ["base"]], expected, rtol=tolerance, atol=tolerance)
    np.testing.assert_allclose(ours.drop(columns="total").sum(axis=1), ours["total"], rtol=1e-12, atol=1e-12)


def assert_all_classes(expected: Any, target: str, columns: list[str], tolerance: float) -> None:
    """`expected` is by row, class and column. A single class stands for a value, or for log odds."""
    classes = sorted(TRAINING[target].unique())
    if target == "value":
        assert_explained(expected[:, 0], columns, tolerance)
        return
    if expected.shape[1] == 1:
        expected = np.concatenate([-expected, expected], axis=1)
    for label, name in enumerate(classes):
        assert_explained(expected[:, label], columns, tolerance, "--class", name)
    if len(classes) == 2:
        chosen = np.full(len(expected), classes.index(TRAINING[target].value_counts().idxmin()))
    else:
        chosen = pd.read_csv(io.StringIO(indt("predict", "run.indt", "rows.csv")))["prediction"].map(classes.index)
    assert_explained(expected[np.arange(len(expected)), chosen], columns, tolerance)
    print(f"{target}: {len(expected)} rows alike")


def grouped_by_definition(booster: Any, row: pd.Series) -> list[float]:
    """Shapley's sum over all subsets of the data's columns, where the model sees each category as an input."""
    def mean(node: Any, known: set[str]) -> float:
        if "leaf" in node:
            return node["leaf"]
        if node["split"].split("_")[0] not in known:
            return sum(child["cover"] * mean(child, known) for child in node["children"]) / node["cover"]
        cell = np.float32(row[node["split"]])
        way = "missing" if np.isnan(cell) else "yes" if cell < np.float32(node["split_condition"]) else "no"
        return mean(next(child for child in node["children"] if child["nodeid"] == node[way]), known)

    trees = [json.loads(text) for text in booster.get_dump(with_stats=True, dump_format="json")]
    count = len(INPUTS)
    values = []
    for column in INPUTS:
        others = [other for other in INPUTS if other != column]
        subsets = (set(subset) for size in range(count) for subset in itertools.combinations(others, size))
        values.append(sum((mean(tree, known | {column}) - mean(tree, known)) / count / math.comb(count - 1, len(known))
                          for known in subsets for tree in trees))
    return values


def check_xgboost() -> None:
    xgboost = needs("xgboost")
    columns = list(categorised(TRAINING).columns)
    rows = xgboost.DMatrix(categorised(FRESH), enable_categorical=True)
    counts = {"objective": "count:poisson", "base_score": 20}
    for target, options in [(target, {}) for target in TARGETS] + [("value", counts)]:
        kind = xgboost.XGBRegressor if target == "value" else xgboost.XGBClassifier
        model = kind(n_estimators=12, max_depth=5, tree_method="hist", n_jobs=1, enable_categorical=True,
                     max_cat_to_onehot=1, **options)
        model.fit(categorised(TRAINING), codes_of(target)).save_model("model.json")
        import_model("model.json", target, INPUTS)
        theirs = model.get_booster().predict(rows, pred_contribs=True)
        assert_all_classes(theirs.reshape(len(FRESH), -1, len(columns) + 1), target, columns, 2e-5)

    model = xgboost.XGBRegressor(n_estimators=4, max_depth=5, tree_method="exact", n_jobs=1)
    model.fit(one_hot(TRAINING).astype(float), TRAINING["value"]).save_model("model.json")
    import_model("model.json", "value", INPUTS)
    ours = pd.read_csv(io.StringIO(indt("explain", "run.indt", "rows.csv")))
    assert list(ours.columns) == INPUTS + ["base", "total"]
    expected = [grouped_by_definition(model.get_booster(), row) for _, row in one_hot(FRESH)[:8].iterrows()]
    np.testing.assert_allclose(ours[INPUTS][:8], expected, atol=2e-5)


def check_lightgbm() -> None:
    lightgbm = needs("lightgbm")
    columns = list(categorised(TRAINING).columns)
    for target in TARGETS:
        kind = lightgbm.LGBMRegressor if target == "value" else lightgbm.LGBMClassifier
        model = kind(n_estimators=12, n_jobs=1, verbose=-1, min_child_samples=5, min_data_per_group=5, cat_smooth=1)
        model.fit(categorised(TRAINING), codes_of(target)).booster_.save_model("model.txt")
        import_model("model.txt", target, INPUTS)
        theirs = np.asarray(model.predict(categorised(FRESH), pred_contrib=True))
        assert_all_classes(theirs.reshape(len(FRESH), -1, len(columns) + 1), target, columns, 1e-10)


def check_shap() -> None:
    shap, ensemble = needs("shap"), needs("sklearn.ensemble")
    save = runpy.run_path(str(ROOT / "resources" / "python" / "sklearn_to_indt.py"))["save"]
    for target in TARGETS:
        kind = ensemble.RandomForestRegressor if target == "value" else ensemble.RandomForestClassifier
        model = kind(5, random_state=0).fit(TRAINING[NUMBERS].astype(float), TRAINING[target])
        save(model, "model.json")
        import_model("model.json", target, NUMBERS)
        explainer = shap.TreeExplainer(model)
        values = explainer.shap_values(FRESH[NUMBERS].astype(float)).reshape(len(FRESH), len(NUMBERS), -1)
        bases = np.broadcast_to(explainer.expected_value, (len(FRESH), 1, values.shape[2]))
        assert_all_classes(np.concatenate([values, bases], axis=1).swapaxes(1, 2), target, NUMBERS, 1e-10)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    warnings.simplefilter("ignore")
    FRESH.to_csv("rows.csv", index=False)
    {"xgboost": check_xgboost, "lightgbm": check_lightgbm, "shap": check_shap}[sys.argv[2]]()
