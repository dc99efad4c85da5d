"""Pipelines are folded, and then answer as they do themselves on rows that the import never saw."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble, feature_selection, impute, linear_model, preprocessing as pre, tree
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union

import indt
from pipelines import MODELS, STEPS, assert_alike, dense_one_hot, pipeline_of
from support import NUMBERS, WORDS, customers, needs, table_from

X, VALUE, LABEL = customers()
Y = (LABEL == "left").astype(int)
WHOLE, _, _ = customers(gaps=False)
UNSEEN, _, _ = customers(3_000, seed=1)
UNSEEN.loc[::50, "city"] = "Rome"
UNSEEN.loc[::7, "income"] *= 30
UNSEEN_WHOLE, _, _ = customers(3_000, seed=1, gaps=False)


def forest():
    return ensemble.RandomForestRegressor(8, max_depth=6, random_state=0)


@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("model", MODELS)
def test_each_step_before_each_model(steps, model):
    pipeline, y = pipeline_of(steps, model, NUMBERS, WORDS), VALUE if "regress" in model else Y
    pipeline.fit(X, y)
    assert_alike(indt.from_model(pipeline, X[:60], y[:60]), pipeline, UNSEEN)  # far fewer rows than trained it


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_cuts_are_exact_to_the_last_bit(dtype):
    frame = WHOLE[["income"]].astype(dtype)
    model = needs("xgboost").XGBRegressor(n_estimators=5)
    pipeline = make_pipeline(pre.FunctionTransformer(np.log), pre.StandardScaler(), model).fit(frame, VALUE)
    imported = indt.from_model(pipeline, frame, VALUE)
    imported.export("trees.json", "json")
    cuts = np.array([node["threshold"] for own in json.loads(Path("trees.json").read_text())["trees"]
                     for node in own["nodes"] if "threshold" in node]).astype(dtype)
    assert frame["income"].min() < cuts.min() < cuts.max() <= frame["income"].max() * 1.001
    near = [cuts] + [np.nextafter(cuts, np.array(direction, dtype)) for direction in (-np.inf, np.inf)]
    assert_alike(imported, pipeline, pd.DataFrame({"income": np.concatenate(near)}))


def test_rules_have_the_original_columns_and_units():
    y = (X["age"] > 40) & (X["plan"] == "plus")
    steps = make_column_transformer((pre.StandardScaler(), ["age"]), (dense_one_hot(), ["plan"]))
    rules = indt.from_model(make_pipeline(steps, tree.DecisionTreeClassifier()).fit(X, y), X, y).rules()
    assert re.search(r"if plan is plus and age > 4[01]\.\d* then y = True", rules), rules


@pytest.mark.parametrize("name", ["histogram", "xgboost", "lightgbm"])
@pytest.mark.parametrize("encoded", [False, True])
def test_a_models_own_categories(name, encoded):
    def typed(frame):
        return frame.astype({word: pd.CategoricalDtype(X[word].dropna().unique()) for word in WORDS})

    codes = make_column_transformer((pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan),
                                     WORDS), remainder="passthrough")
    if name == "histogram":
        if not encoded and not hasattr(pre, "TargetEncoder"):  # old releases take only codes
            encoded = True
        model = ensemble.HistGradientBoostingRegressor(max_iter=20, categorical_features=[0, 1] if encoded else WORDS)
    elif name == "xgboost":
        model = needs("xgboost").XGBRegressor(n_estimators=10, tree_method="hist", enable_categorical=True,
                                              feature_types=list("ccqqqq") if encoded else None)
    else:
        model = needs("lightgbm").LGBMRegressor(n_estimators=10, verbose=-1, min_data_per_group=5)
    known = UNSEEN[UNSEEN["city"] != "Rome"]
    if encoded:
        options = {"lgbmregressor__categorical_feature": [0, 1]} if name == "lightgbm" else {}
        model = make_pipeline(codes, pre.FunctionTransformer(lambda block: block.astype(float)), model)
        assert_alike(indt.from_model(model.fit(X, VALUE, **options), X[:40], VALUE[:40]), model, UNSEEN)
    else:
        model.fit(typed(X), VALUE)
        assert_alike(indt.from_model(model, typed(X)[:40], VALUE[:40]), model, typed(known))


@pytest.mark.parametrize("library", ["xgboost", "lightgbm"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_bare_booster(library, classes):
    package, y = needs(library), pd.qcut(VALUE, classes, labels=False)
    kind = package.XGBClassifier if library == "xgboost" else package.LGBMClassifier
    fitted = kind(n_estimators=5).fit(X[NUMBERS], y)
    booster = fitted.get_booster() if library == "xgboost" else fitted.booster_
    assert_alike(indt.from_model(booster, X[NUMBERS[::-1] + WORDS], y), fitted, UNSEEN[NUMBERS])


@pytest.mark.parametrize("model", ["xgboost missing", "lightgbm zeros", "imputer", "imputer and gaps"])
def test_a_number_that_means_missing(model):
    def marked(frame):
        frame = frame[NUMBERS].assign(age=frame["age"].where(frame["age"] % 5 > 0, 0))
        return frame.fillna(0) if model == "imputer" else frame

    if model == "xgboost missing":
        fitted = needs("xgboost").XGBRegressor(n_estimators=10, missing=0)
    elif model == "lightgbm zeros":
        fitted = needs("lightgbm").LGBMRegressor(n_estimators=10, zero_as_missing=True, verbose=-1)
    else:
        first = [impute.SimpleImputer(strategy="constant", fill_value=3)] if "gaps" in model else []
        fitted = make_pipeline(*first, impute.SimpleImputer(missing_values=0), forest())
    assert_alike(indt.from_model(fitted.fit(marked(X), VALUE), marked(X), VALUE), fitted, marked(UNSEEN))


def test_early_stopping_and_a_search():
    model = needs("xgboost").XGBRegressor(n_estimators=200, learning_rate=0.9, early_stopping_rounds=5)
    model.fit(X[NUMBERS][:400], VALUE[:400], eval_set=[(X[NUMBERS][400:], VALUE[400:])], verbose=False)
    assert indt.from_model(model, X[NUMBERS], VALUE).n_trees == model.best_iteration + 1
    search = GridSearchCV(make_pipeline(pre.MinMaxScaler(), forest()), {"randomforestregressor__max_depth": [1, 4]})
    matrix = WHOLE[NUMBERS].to_numpy()
    assert_alike(indt.from_model(search.fit(matrix, VALUE), matrix, VALUE), search, UNSEEN_WHOLE[NUMBERS].to_numpy())


def test_unions_codes_and_frames_between_the_steps():
    numbers = make_union(pre.FunctionTransformer(lambda block: -block), pre.Binarizer(threshold=40))
    steps = make_column_transformer(
        (numbers, ["age"]), (dense_one_hot(drop="first"), ["visits", "member"]),
        (pre.KBinsDiscretizer(5, encode="ordinal", strategy="uniform"), [1]),
        (make_pipeline(pre.OrdinalEncoder(), pre.StandardScaler()), make_column_selector("plan|city")))
    pipeline = make_pipeline(steps, feature_selection.VarianceThreshold(0.01), forest()).fit(WHOLE, VALUE)
    assert_alike(indt.from_model(pipeline, WHOLE[:80], VALUE[:80]), pipeline, UNSEEN_WHOLE)
    framed = make_pipeline(pre.RobustScaler(), feature_selection.SelectKBest(feature_selection.f_regression, k=2),
                           forest()).set_output(transform="pandas").fit(WHOLE[NUMBERS], VALUE)
    assert_alike(indt.from_model(framed, WHOLE[NUMBERS], VALUE), framed, UNSEEN_WHOLE[NUMBERS])


def test_an_import_goes_on_to_the_command_line_a_pickle_and_a_summary():
    pipeline = pipeline_of("standard scaler", "sklearn classifier", NUMBERS, WORDS).fit(X, LABEL)
    model = indt.from_model(pipeline, X, LABEL)
    model.save("model.indt")
    UNSEEN.to_csv("new.csv", index=False)
    answers = table_from("predict", "model.indt", "new.csv", "--probabilities")
    assert np.allclose(answers[list(pipeline.classes_)], pipeline.predict_proba(UNSEEN), atol=1e-6)
    assert_alike(pickle.loads(pickle.dumps(model)), pipeline, UNSEEN)
    summary = model.summarize(max_leaves=8)
    assert np.mean(summary.predict(X) == pipeline.predict(X)) > 0.75
    assert "CART" in summary.report_


@pytest.mark.parametrize("step, message", [
    (PCA(), r"the step 'pca' \(PCA\) makes a column that follows from no single column"),
    (pre.Normalizer(), "'normalizer'"),
    (pre.PolynomialFeatures(), "'polynomialfeatures'"),
    (pre.FunctionTransformer(np.sin), "'age'.*lose their order in the step 'functiontransformer'"),
    (pre.KBinsDiscretizer(5, encode="onehot-dense", strategy="uniform"), "lose their order.*'kbinsdiscretizer'"),
    (make_pipeline(pre.StandardScaler(), pre.OrdinalEncoder()), "categories are made of numbers.*'standardscaler'"),
    (make_union(dense_one_hot(), pre.StandardScaler()), "both as a number and as categories"),
    (impute.KNNImputer(), "lack some.*'knnimputer' .* depends on other cells"),
    (pre.FunctionTransformer(lambda block: block - block.mean()), "'functiontransformer'"),
], ids=lambda value: type(value).__name__)
def test_what_cannot_be_folded_is_refused_by_name(step, message):
    pipeline = make_pipeline(step, forest()).fit(WHOLE[NUMBERS], VALUE)
    with pytest.raises(ValueError, match=message):
        indt.from_model(pipeline, WHOLE[NUMBERS], VALUE)


def test_a_model_that_does_more_than_its_trees_is_refused():
    class Clipped(ensemble.RandomForestRegressor):
        def predict(self, X):
            return np.minimum(super().predict(X), VALUE.quantile(0.9))

    class Cautious(tree.DecisionTreeClassifier):
        def predict(self, X):
            return (self.predict_proba(X)[:, 1] > 0.9).astype(int)

    for model, y in (Clipped(5, random_state=0), VALUE), (Cautious(max_depth=3), Y):
        with pytest.raises(ValueError, match="would answer otherwise.*first for row"):
            indt.from_model(model.fit(WHOLE[NUMBERS], y), WHOLE[NUMBERS], y)


@pytest.mark.parametrize("function", [np.square, np.sqrt])
def test_a_value_beyond_what_could_be_followed_is_refused(function):
    pipeline = make_pipeline(pre.FunctionTransformer(function), impute.SimpleImputer(), forest())
    with pytest.warns(indt.Note, match="'age' can be followed .* from 0 to inf"):
        model = indt.from_model(pipeline.fit(WHOLE[["age"]], VALUE), WHOLE[["age"]], VALUE)
    assert_alike(model, pipeline, pd.DataFrame({"age": [0, 3.5, 1e6, np.nan]}))
    with pytest.raises(ValueError, match='"age" has the value -40'):
        pickle.loads(pickle.dumps(model)).predict(pd.DataFrame({"age": [-40]}))


@pytest.mark.parametrize("marker, in_rows", [(-999, False), (-999, True), (-77, True), (30, True)])
def test_a_step_of_ones_own_may_replace_a_marker(marker, in_rows):
    def marked(frame):
        return frame[["age"]].mask(frame[["age"]] % 7 == 0, marker)

    rows = marked(X) if in_rows else X[["age"]]
    pipeline = make_pipeline(pre.FunctionTransformer(lambda frame: frame.replace(marker, np.nan)),
                             impute.SimpleImputer(strategy="constant", fill_value=70), forest()).fit(rows, VALUE)
    with pytest.warns(indt.Note, match="known only by trying"):
        assert_alike(indt.from_model(pipeline, rows, VALUE), pipeline, marked(UNSEEN))


def test_a_sparse_matrix_keeps_its_meaning_for_xgboost():
    encoder = pre.OneHotEncoder(handle_unknown="ignore").fit(X[WORDS + ["visits"]])
    matrix, unseen = (encoder.transform(frame[WORDS + ["visits"]]) for frame in (X, UNSEEN))
    model = needs("xgboost").XGBClassifier(n_estimators=10).fit(matrix, Y)
    assert_alike(indt.from_model(model, matrix, Y), model, unseen)


@pytest.mark.parametrize("trained", [[np.nan], [None], [None, np.nan]])
@pytest.mark.parametrize("steps", [[], [impute.SimpleImputer(strategy="most_frequent")]], ids=["encoder", "imputer"])
def test_none_and_nan_and_blanks_stay_apart(trained, steps):
    def frame_of(cells):
        return pd.DataFrame({"c": pd.Series(cells, dtype=object)})

    if steps and None in trained:  # which the imputer cannot sort
        steps = [impute.SimpleImputer(strategy="constant", fill_value="a")]
    rows = frame_of(["a", " b", "true", *trained] * 20)
    y = np.arange(len(rows)) % (3 + len(trained)) + 1.0
    pipeline = make_pipeline(*steps, dense_one_hot(), forest()).fit(rows, y)
    new = frame_of(["a", " b", "a ", "b", "TRUE", None, np.nan])
    assert_alike(pickle.loads(pickle.dumps(indt.from_model(pipeline, rows, y))), pipeline, new)


@pytest.mark.parametrize("step", [pre.StandardScaler(), pre.FunctionTransformer(np.log1p)], ids=["scaler", "log"])
@pytest.mark.parametrize("columns", [NUMBERS, ["age"]])
def test_narrow_types_keep_their_rounding(step, columns):
    def narrow(frame):
        return frame.astype({"age": "int16", "income": "float32", "visits": "int8"})[columns]

    pipeline = make_pipeline(step, needs("xgboost").XGBRegressor(n_estimators=10)).fit(narrow(WHOLE), VALUE)
    model = indt.from_model(pipeline, narrow(WHOLE), VALUE)
    assert_alike(model, pipeline, narrow(UNSEEN_WHOLE))
    with pytest.warns(indt.Note, match="'age' in single precision"):
        model.predict(WHOLE)


def test_other_bad_arguments():
    numbers = WHOLE[NUMBERS]
    for model, columns, y, message in [
            (linear_model.Ridge().fit(numbers, VALUE), numbers, VALUE, "Ridge is not supported"),
            (forest(), numbers, VALUE, "not fitted"),
            (forest().fit(numbers, VALUE), numbers[["age"]], VALUE, "takes 3 inputs, and X gives it 1"),
            (tree.DecisionTreeClassifier().fit(numbers, Y), numbers, LABEL, "y has the class 'left'")]:
        with pytest.raises(ValueError, match=message):
            indt.from_model(model, columns, y)
