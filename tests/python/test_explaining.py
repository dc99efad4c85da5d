"""Contributions, beside the libraries' own and in shap's plots."""

import importlib.util

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import indt
from support import NUMBERS, customers, needs, table_from

X, VALUE, LABEL = customers()


def test_they_are_the_command_lines_and_keep_the_columns_of_x():
    columns = X.assign(id=np.arange(len(X))).iloc[:, ::-1]
    model = indt.ForestClassifier().fit(columns, LABEL)
    model.save("model.indt")
    X.to_csv("new.csv", index=False)
    expected = table_from("explain", "model.indt", "new.csv").assign(id=0)
    found = model.explain(columns)
    assert list(found.feature_names) == list(columns)
    assert np.array_equal(found.values, expected[list(columns)])
    assert np.array_equal(found.base_values, expected["base"])
    assert list(found.data[3]) == list(columns.iloc[3])
    assert (model.positive_class, set(found.classes), found.unit) == ("left", {"left"}, "probability")


def test_they_add_up_to_the_probability_of_the_class():
    y = pd.qcut(VALUE, 3, labels=[10, 2, 30]).astype(int)
    model = indt.SmallTreeClassifier(8, pairs=True).fit(X, y)
    for label, expected in (2, model.predict_proba(X)[:, 0]), (None, model.predict_proba(X).max(axis=1)):
        found = model.explain(X, label)
        assert np.allclose(found.values.sum(axis=1) + found.base_values, expected)
    with pytest.raises(ValueError, match='`label` names "7"'):
        model.explain(X, 7)


def test_a_scaled_pipeline_has_xgboosts_own():
    xgboost = needs("xgboost")
    pipeline = make_pipeline(StandardScaler(), xgboost.XGBRegressor(n_estimators=20)).fit(X[NUMBERS], VALUE)
    own = pipeline[-1].get_booster().predict(xgboost.DMatrix(pipeline[0].transform(X[NUMBERS])), pred_contribs=True)
    found = indt.from_model(pipeline, X[NUMBERS], VALUE).explain(X[NUMBERS])
    assert np.allclose(np.column_stack([found.values, found.base_values]), own, atol=1e-4)
    assert np.array_equal(found.data, X[NUMBERS], equal_nan=True)


def test_without_shap_the_result_is_indts_own(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    found = indt.ForestRegressor().fit(X, VALUE).explain(X[:5])
    assert (type(found), found.values.shape, found.classes) == (indt.Explanation, (5, 6), None)


def test_shap_draws_them():
    shap, matplotlib = needs("shap"), needs("matplotlib")
    matplotlib.use("agg")
    pyplot = needs("matplotlib.pyplot")
    found = indt.ForestClassifier().fit(X, LABEL).explain(X[:100])
    for plot, part in [(shap.plots.waterfall, found[0]), (shap.plots.beeswarm, found), (shap.plots.bar, found),
                       (shap.plots.scatter, found[:, "age"]), (shap.plots.heatmap, found)]:
        pyplot.close("all")
        plot(part, show=False)
        pyplot.gcf().canvas.draw()
        assert any("age" in text.get_text() for text in pyplot.gcf().findobj(matplotlib.text.Text))
