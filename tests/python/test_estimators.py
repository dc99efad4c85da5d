"""The estimators among scikit-learn's tools, and beside the command line."""

import copy
import inspect
import json
import pickle
import sqlite3
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import indt
from support import command, customers, table_from

X, VALUE, LABEL = customers()


@pytest.mark.parametrize("estimator", [indt.SmallTreeClassifier(effort=0.1), indt.SmallTreeRegressor(effort=0.1),
                                       indt.ForestClassifier(), indt.ForestRegressor()], ids=repr)
def test_scikit_learns_own_checks(estimator):
    declares = "expected_failed_checks" in inspect.signature(check_estimator).parameters
    declared = {"expected_failed_checks": indt.expected_failed_checks(estimator)} if declares else {}
    check_estimator(estimator, **declared)


@pytest.mark.parametrize("estimator, target, words", [
    (indt.ForestClassifier(), LABEL, ["train", "--test-fraction", 0]),
    (indt.ForestClassifier(7, depth=None, vote="soft", class_weight="balanced", test_fraction=0.2, random_state=3),
     LABEL, ["train", "--trees", 7, "--depth", 0, "--vote", "soft", "--class-weight", "balanced", "--seed", 3]),
    (indt.ForestClassifier(test_fraction=0.2), (VALUE.rank() // 50).astype(int).astype(str), ["train"]),
    (indt.ForestRegressor(pca=True, test_fraction=0.3, group="age", categorical=["visits"]), VALUE,
     ["train", "--pca", "--test-fraction", 0.3, "--group", "age", "--categorical", "visits"]),
    (indt.SmallTreeClassifier(test_fraction=0.2), LABEL, ["induce"]),
    (indt.SmallTreeClassifier(6, cost={"left": 4}, forbid=[4], pin=["1:age<=40"], min_leaf=30), LABEL,
     ["induce", "--max-leaves", 6, "--cost", "left=4", "--forbid", "city", "--pin", "1:age<=40", "--min-leaf", 30,
      "--test-fraction", 0]),
    (indt.SmallTreeRegressor(5, pairs=True, test_fraction=0.2), VALUE, ["induce", "--max-leaves", 5, "--pairs"]),
])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_trees_are_the_command_lines(estimator, target, words, weighted):
    days = pd.to_timedelta(VALUE.rank().astype(int) * 7 % 400, unit="D")
    columns = X.assign(joined=pd.Timestamp("2023-01-01") + days, id=np.arange(len(X))).astype({"visits": "Int64"})
    weights = np.random.default_rng(1).integers(0, 8, len(X)) / 2 if weighted else None
    columns.assign(**({"w": weights} if weighted else {}), **{target.name: target}).to_csv("data.csv", index=False)
    command(words[0], "data.csv", *words[1:], *(["--weights", "w"] if weighted else []), "-o", "run.indt")
    with pytest.warns(indt.Note) as notes:
        estimator.fit(columns, target, sample_weight=weights).export("own.json", "json")
    assert any('Ignoring "id"' in str(note.message) for note in notes)
    expected = json.loads(command("export", "run.indt", "--format", "json", "-o", "-"))
    assert len(expected["trees"][0]["nodes"]) > 3
    assert json.loads(Path("own.json").read_text()) == expected
    answers = table_from("predict", "run.indt", "data.csv")["prediction"]
    assert list(estimator.predict(columns).astype(answers.to_numpy().dtype)) == list(answers)


def test_a_search_over_a_pipeline_finds_the_size():
    search = GridSearchCV(make_pipeline(StandardScaler(), indt.SmallTreeRegressor(effort=0.2)),
                          {"smalltreeregressor__max_leaves": [1, 6]}, cv=3, n_jobs=2)
    search.fit(X[["age", "income"]], VALUE)
    assert search.best_params_ == {"smalltreeregressor__max_leaves": 6}
    assert search.best_score_ > 0.2


def test_weights_count():
    x, y = np.zeros((4, 1)), np.array([0.0, 0, 10, 1000])
    tree = indt.SmallTreeRegressor(1).fit(x, y, sample_weight=[1, 1, 3, 0])
    assert tree.predict(x[:1]) == pytest.approx([6])


@pytest.mark.parametrize("classes", [[True, False], [10, 9], ["10", "9"], [2.0, -1.0], [" b", "a"]])
def test_classes_keep_their_type_and_their_columns(classes):
    y = np.where(X["age"] > 50, *classes)
    model = indt.ForestClassifier(max_features="all").fit(X, y)
    assert model.classes_.tolist() == sorted(classes)
    assert model.predict(X).tolist() == y.tolist()
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()


def test_sql_answers_alike():
    tree = indt.SmallTreeClassifier(8).fit(X, LABEL)
    tree.export("tree.sql", "sql", table_name="customers")
    database = sqlite3.connect(":memory:")
    X.assign(member=X["member"].astype(str)).to_sql("customers", database, index=False)
    answers = pd.read_sql(Path("tree.sql").read_text(), database)
    assert list(answers["prediction"]) == list(tree.predict(X))
    assert np.allclose(answers[list(tree.classes_)], tree.predict_proba(X))


@pytest.mark.parametrize("estimator, target", [
    (indt.SmallTreeClassifier(6, class_weight="balanced", pairs=True), LABEL), (indt.SmallTreeRegressor(6), VALUE),
    (indt.ForestClassifier(vote="soft"), LABEL), (indt.ForestRegressor(pca=True), VALUE)])
@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_a_pickle_answers_and_explains_alike(estimator, target, protocol):
    fitted = estimator.fit(X, target)
    thawed = pickle.loads(pickle.dumps(fitted, protocol))
    assert np.array_equal(thawed.predict(X), fitted.predict(X))
    assert np.array_equal(thawed.explain(X).values, fitted.explain(X).values)
    assert (thawed.has_data, fitted.has_data, copy.deepcopy(fitted).has_data) == (False, True, True)
    if fitted.n_trees == 1:
        assert thawed.rules() == fitted.rules()
    assert pickle.dumps(pickle.loads(pickle.dumps(thawed))._core) == pickle.dumps(thawed._core)
    with pytest.raises(ValueError, match="without its data"):
        thawed.fit_networks()


def test_a_pickle_holds_no_rows():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(20_000, 3)), random.normal(size=20_000)
    content = pickle.dumps(indt.ForestRegressor(2, depth=2, min_leaf=50).fit(x, y))
    assert len(content) < 8_000
    assert not any(cell.tobytes() in content for cell in np.concatenate([x.ravel(), y]))


def test_a_pickle_has_no_categories_of_an_untested_column():
    tree = indt.SmallTreeClassifier(2).fit(X, X["plan"] == "plus")
    content = pickle.dumps(tree)
    assert b"plus" in content and b"Oslo" not in content
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert np.array_equal(pickle.loads(content).predict(X), tree.predict(X))


def test_a_saved_model_serves_the_command_line_and_opens_again():
    y = (LABEL == "left").astype(int)
    model = indt.ForestClassifier().fit(X, y)
    X.to_csv("new.csv", index=False)
    for data in True, False:
        model.save("model.indt", data=data)
        assert list(table_from("predict", "model.indt", "new.csv")["prediction"]) == list(model.predict(X))
        opened = indt.open("model.indt")
        assert opened.has_data == data
        assert opened.predict(X).tolist() == model.predict(X).tolist()


@pytest.mark.parametrize("estimator, message", [
    (indt.SmallTreeClassifier(max_leaves=0), "`max_leaves` is \"0\", but must be a whole number"),
    (indt.SmallTreeClassifier(cost={"gone": 2}), "`cost` names \"gone\", which is not a class"),
    (indt.SmallTreeClassifier(forbid=["height"]), "`forbid` has 'height', which is no column"),
    (indt.SmallTreeClassifier(pairs="no"), "`pairs` .* must be True or False"),
    (indt.SmallTreeClassifier(pin=3), "`pin` is"),
    (indt.ForestClassifier(random_state=-1), "`random_state` is"),
    (indt.ForestClassifier(ignore=[9]), "`ignore` has the position 9"),
    (indt.ForestClassifier(n_jobs=0), "`n_jobs` is 0"),
    (indt.ForestRegressor(), "a regressor needs numbers"),
])
def test_a_bad_parameter_is_named_as_in_python(estimator, message):
    with pytest.raises(ValueError, match=message) as raised:
        estimator.fit(X, LABEL)
    assert "--" not in str(raised.value)
