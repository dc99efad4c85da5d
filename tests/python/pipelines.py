"""A pipeline for each kind of step that can be folded, before a model of each library."""

import numpy as np
from sklearn import ensemble, feature_selection, preprocessing as pre
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

from support import needs


def dense_one_hot(**options):
    return pre.OneHotEncoder(handle_unknown="ignore", sparse_output=False, **options)


def sparse_one_hot():
    return pre.OneHotEncoder(handle_unknown="ignore")


def ordinal():
    return pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-2)


def median():
    return SimpleImputer(strategy="median")


# The steps for the numbers, those for the words, and any after both.
STEPS = {
    "standard scaler": lambda: ([median(), pre.StandardScaler()], [dense_one_hot()], []),
    "min-max scaler": lambda: ([pre.MinMaxScaler(clip=True), SimpleImputer()], [ordinal()], []),
    "robust scaler": lambda: ([median(), pre.RobustScaler()], [dense_one_hot(drop="first")], [pre.MaxAbsScaler()]),
    "imputers": lambda: ([SimpleImputer(strategy="constant", fill_value=-1, add_indicator=True)],
                         [SimpleImputer(strategy="most_frequent"), ordinal()], []),
    "rare categories": lambda: (
        [median()], [SimpleImputer(strategy="constant", fill_value="none"),
                     pre.OneHotEncoder(handle_unknown="infrequent_if_exist", min_frequency=0.1, sparse_output=False)],
        []),
    "selection": lambda: ([median()], [dense_one_hot()],
                          [feature_selection.SelectPercentile(feature_selection.f_regression, percentile=60)]),
    "falling": lambda: ([median(), pre.FunctionTransformer(lambda block: -np.arcsinh(block))], [ordinal()], []),
    "power": lambda: ([median(), pre.PowerTransformer()], [ordinal()], []),
    "quantiles": lambda: ([median(), pre.QuantileTransformer(n_quantiles=50, output_distribution="normal")],
                          [ordinal()], []),
    "sparse": lambda: ([median()], [sparse_one_hot()], []),
    "sparse and scaled": lambda: ([median(), pre.RobustScaler()], [sparse_one_hot()], []),
    "sparse and centred": lambda: ([SimpleImputer(), pre.StandardScaler()], [sparse_one_hot()], []),
}
MODELS = {
    "sklearn classifier": lambda: ensemble.RandomForestClassifier(10, max_depth=7, random_state=0),
    "sklearn regressor": lambda: ensemble.GradientBoostingRegressor(n_estimators=15, random_state=0),
    "xgboost classifier": lambda: needs("xgboost").XGBClassifier(n_estimators=15, max_depth=4, n_jobs=1),
    "lightgbm regressor": lambda: needs("lightgbm").LGBMRegressor(n_estimators=15, verbose=-1, n_jobs=1),
}


def pipeline_of(steps, model, numbers, words):
    for_numbers, for_words, after = STEPS[steps]()
    columns = make_column_transformer((make_pipeline(*for_numbers), numbers), (make_pipeline(*for_words), words),
                                      remainder="passthrough", sparse_threshold=1 if "sparse" in steps else 0)
    return make_pipeline(columns, *after, MODELS[model]())


def assert_alike(imported, source, X):
    if hasattr(source, "predict_proba"):
        assert list(imported.classes_) == list(source.classes_)
        np.testing.assert_allclose(imported.predict_proba(X), source.predict_proba(X), rtol=0, atol=2e-6)
    else:
        np.testing.assert_allclose(imported.predict(X), source.predict(X), rtol=2e-6, atol=2e-6)
