"""Imports other libraries' models, and holds indt and its exports to their answers.

    check_models.py INDT xgboost|sklearn|lightgbm|skl2onnx|mismatches|public_data

The ONNX export is run too, where onnxruntime is installed.
"""

import gzip
import importlib
import importlib.util
import io
import json
import os
import runpy
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(sys.argv[1])
SKIPPED = 77
WORDS = ["colour", "size"]
NUMBERS = ["x", "gap y", "count", "flag"]


def skip(reason: str) -> None:
    print("Skipped:", reason)
    sys.exit(SKIPPED)


def needs(module: str) -> Any:
    if importlib.util.find_spec(module) is None:
        skip(f"{sys.executable} has no {module}. Set INDT_PYTHON in CMake to a Python that has.")
    return importlib.import_module(module)


def indt(*words: object) -> str:
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_refused(model: str, cause: str, target: str = "value", data: str = "data.csv") -> None:
    words = [PROGRAM, "train", data, "--target", target, "--forest", model]
    done = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and cause in done.stderr, done.stderr


def made_rows(count: int, seed: int) -> pd.DataFrame:
    """Numbers on a coarse grid, so that cells fall on thresholds, with missing cells, zeros and categories."""
    random = np.random.default_rng(seed)
    rows = pd.DataFrame({
        "x": random.normal(size=count).round(1),
        "gap y": np.where(random.random(count) < 0.2, np.nan, random.normal(size=count).round(1)),
        "count": random.integers(0, 6, count),
        "flag": random.random(count) < 0.5,
        "colour": random.choice(np.array(["red", "sky blue", "green", "grün", "teal", "white", None]), count),
        "size": random.choice([10, 20, 35, 50], count),
    })
    signal = (rows["x"] + rows["gap y"].fillna(2) + 2 * rows["colour"].isin(["red", "teal", "grün"]) + rows["flag"]
              + rows["colour"].isna() + 2 * rows["size"].isin([10, 35]) - 2 * (rows["count"] == 0))
    rows["step"] = rows["x"].clip(-2, 2).round().astype(int) + 3
    rows["value"] = 20 + signal + random.normal(size=count)
    rows["two"] = np.where(rows["value"] > 22.5, "yes", "no")
    rows["three"] = np.where(rows["value"] > 24, "high", np.where(rows["value"] > 21, "mid", "low"))
    return rows


TRAINING, FRESH = made_rows(400, 1), made_rows(200, 2)


def categorised(rows: pd.DataFrame) -> pd.DataFrame:
    kinds = {name: pd.CategoricalDtype(sorted(TRAINING[name].dropna().unique())) for name in WORDS}
    return rows[WORDS[:1] + NUMBERS + WORDS[1:]].astype(kinds)


def one_hot(rows: pd.DataFrame) -> pd.DataFrame:
    return pd.get_dummies(categorised(rows), dummy_na=True)


def complete(rows: pd.DataFrame) -> pd.DataFrame:
    return one_hot(rows).drop(columns="gap y")


def codes_of(target: str) -> Any:
    return TRAINING[target] if target == "value" else pd.factorize(TRAINING[target], sort=True)[0]


def answers_of(model: Any, inputs: Any, target: str) -> pd.DataFrame:
    if target == "value":
        return pd.DataFrame({"prediction": model.predict(inputs)})
    classes = np.array(sorted(TRAINING[target].unique()))
    predicted = model.predict(inputs)
    answers = pd.DataFrame({"prediction": classes[predicted] if predicted.dtype.kind == "i" else predicted})
    answers[[str(label) for label in classes]] = model.predict_proba(inputs)
    return answers


def assert_alike(actual: pd.DataFrame, expected: pd.DataFrame, what: str) -> None:
    assert list(actual.columns) == list(expected.columns) and len(actual) == len(expected), (what, actual.columns)
    clear = np.ones(len(expected), bool)
    if len(expected.columns) > 1:  # a library breaks a tie by its own rounding
        shares = np.sort(expected.iloc[:, 1:].to_numpy(), axis=1)
        clear = shares[:, -1] - shares[:, -2] > 1e-6
        assert (actual["prediction"].astype(str) == expected["prediction"].astype(str))[clear].all(), what
    numbers = expected.columns[len(expected.columns) > 1:]
    # XGBoost takes the first class's probability from the second's as a float, which is good to 1e-7 only.
    np.testing.assert_allclose(actual[numbers].astype(float), expected[numbers], rtol=1e-5, atol=1e-7, err_msg=what)


def by_program(run: str, rows: object, has_classes: bool) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(indt("predict", run, rows, *["--probabilities"] * has_classes)))


def by_python(rows: pd.DataFrame, has_classes: bool) -> pd.DataFrame:
    indt("export", "run.indt", "--format", "python", "-o", "exported.py")
    module = runpy.run_path("exported.py")
    return pd.DataFrame([{"prediction": module["predict"](row), **(module["predict_proba"](row) if has_classes else {})}
                         for row in rows.to_dict("records")])


def by_onnx(rows: pd.DataFrame, classes: list[str]) -> pd.DataFrame:
    session = needs("onnxruntime").InferenceSession("exported.onnx")
    columns = []
    for column in json.loads(session.get_modelmeta().custom_metadata_map["indt.inputs"]):
        cells, names = rows[column["name"]], column["categories"]
        if column.get("whole_codes"):
            cells = cells.astype(int)
        columns.append(cells.map(lambda cell: cell if pd.isna(cell) else names.index(str(cell))) if names else cells)
    outputs = session.run(None, {"input": np.array(columns, dtype="float64").T.copy()})
    answers = pd.DataFrame({"prediction": outputs[0]})
    if classes:
        answers[classes] = outputs[1]
    return answers


def check(model: object, target: str, expected: pd.DataFrame, data: object = "data.csv",
          rows: object = "rows.csv", options: tuple[str, ...] = ()) -> None:
    """The model comes back exact, and every way out of indt gives its answers."""
    report = json.loads(indt("fit", data, "--target", target, "--forest", model, *options, "-o", "run.indt", "--json"))
    assert report["exact_trees"] == report["trees"], report
    assert (report["original"]["tree_score"] is None) == report["boosted"]
    classes = list(expected.columns[1:])
    table = pd.read_csv(str(rows), float_precision="round_trip")
    assert_alike(by_program("run.indt", rows, bool(classes)), expected, "predict")
    assert_alike(by_python(table, bool(classes)), expected, "Python")
    for form in "json", "onnx":
        indt("export", "run.indt", "--format", form, "-o", "exported." + form)
        indt("train", data, "--target", target, "--forest", "exported." + form, "-o", "again.indt")
        assert_alike(by_program("again.indt", rows, bool(classes)), expected, form + " imported again")
    if importlib.util.find_spec("onnxruntime") is None:
        print(f"Skipped: running the ONNX exports, since {sys.executable} has no onnxruntime.")
    else:
        assert_alike(by_onnx(table, classes), expected, "ONNX")
    print(f"{Path(str(model)).name}, {target}: {report['trees']} trees, {len(table)} rows alike")


def check_xgboost() -> None:
    xgboost = needs("xgboost")
    sets = {"enable_categorical": True, "max_cat_to_onehot": 1}
    cases: list[tuple[str, Any, dict[str, Any]]] = [
        ("value", categorised, sets), ("two", categorised, sets), ("three", categorised, {"enable_categorical": True}),
        ("two", one_hot, {"tree_method": "exact", "gamma": 2}), ("value", one_hot, {"objective": "count:poisson"}),
        ("three", one_hot, {"num_parallel_tree": 2, "subsample": 0.7}),
        ("value", one_hot, {"booster": "dart", "rate_drop": 0.4}),
        ("three", one_hot, {"early_stopping_rounds": 2, "learning_rate": 2}),
    ]
    for target, encode, options in cases:
        kind = xgboost.XGBRegressor if target == "value" else xgboost.XGBClassifier
        model = kind(**{"n_estimators": 6, "max_depth": 3, "tree_method": "hist", "n_jobs": 1, **options})
        inputs, answers = encode(TRAINING), codes_of(target)
        model.fit(inputs[:300], answers[:300], eval_set=[(inputs[300:], answers[300:])], verbose=False)
        model.save_model("model.json")
        check("model.json", target, answers_of(model, encode(FRESH), target))

    bare = xgboost.XGBRegressor(n_estimators=4, n_jobs=1).fit(TRAINING[NUMBERS].to_numpy(float), TRAINING["value"])
    bare.save_model("model.json")
    TRAINING[NUMBERS + ["value"]].to_csv("bare.csv", index=False)
    check("model.json", "value", answers_of(bare, FRESH[NUMBERS].to_numpy(float), "value"), "bare.csv")
    bare.save_model("model.ubj")
    Path("padded.gz").write_bytes(gzip.compress(Path("model.ubj").read_bytes()) + bytes(1000))
    for name in "model.ubj", "padded.gz":
        check(name, "value", answers_of(bare, FRESH[NUMBERS].to_numpy(float), "value"), "bare.csv")
    matrix = xgboost.DMatrix(TRAINING[["x"]], codes_of("two"), group=[200, 200], nthread=1)
    for parameters, cause in ({"objective": "rank:pairwise"}, "ranking"), ({"booster": "gblinear"}, "gblinear"):
        xgboost.train(parameters, matrix, 2).save_model("model.json")
        assert_refused("model.json", cause)
    xgboost.XGBRegressor(n_estimators=2, n_jobs=1).fit(TRAINING[["x"]], TRAINING[["value", "count"]]).save_model(
        "model.json")
    assert_refused("model.json", "several targets")


def check_mismatches() -> None:
    """A model that saw the data in another form is refused with the cause, and the option named there settles it."""
    xgboost, sparse = needs("xgboost"), needs("scipy.sparse")
    rows = made_rows(1200, 3)
    inputs, value = rows[NUMBERS].astype(float), rows["value"]

    def trained(seen: Any, labels: Any = value, weights: Any = None, **options: Any) -> Any:
        kind = xgboost.XGBClassifier if labels.dtype.kind == "i" else xgboost.XGBRegressor
        model = kind(n_estimators=15, max_depth=4, tree_method="hist", n_jobs=1, **options)
        model.fit(seen, labels, sample_weight=weights).save_model("model.json")
        return model

    def refused(table: pd.DataFrame, cause: str, target: Any = value) -> None:
        table.assign(y=target).to_csv("case.csv", index=False)
        assert_refused("model.json", cause, "y", "case.csv")

    def right(table: pd.DataFrame, answers: Any, *options: str, target: Any = value) -> None:
        table.assign(y=target).to_csv("case.csv", index=False)
        expected = answers if isinstance(answers, pd.DataFrame) else pd.DataFrame({"prediction": answers})
        check("model.json", "y", expected, "case.csv", "case.csv", options)

    matrix = sparse.csr_matrix(inputs.to_numpy())
    model = trained(matrix)
    refused(inputs, "--model-missing 0")
    right(inputs, model.predict(matrix), "--model-missing", "0")

    marked = inputs.fillna(-999)
    model = trained(marked, missing=-999)
    if int(xgboost.__version__.split(".")[0]) >= 2:  # earlier ones save the mark
        refused(marked, '-999 for a missing value, as in "gap y"')
        right(marked, model.predict(marked), "--model-missing", "-999")
    else:
        right(marked, model.predict(marked))

    order = ["gap y", "x", "count", "flag"]
    model = trained(inputs[order].to_numpy())
    refused(inputs, "--model-columns, perhaps gap y,x,count,flag")
    right(inputs, model.predict(inputs[order].to_numpy()), "--model-columns", ",".join(order))

    words = ["low", "mid", "high"]
    codes = rows["three"].map(words.index).astype(int)
    model = trained(inputs, codes)
    refused(inputs, "--model-classes, perhaps low,mid,high", rows["three"])
    answers = pd.DataFrame({"prediction": np.array(words)[model.predict(inputs)]})
    answers[words] = model.predict_proba(inputs)
    right(inputs, answers, "--model-classes", ",".join(words), target=rows["three"])
    refused(inputs[codes < 2], "Name them all with --model-classes", codes[codes < 2] + 1)

    trained(inputs.assign(x=100 * inputs["x"]))
    refused(inputs, '"x"')
    assert "trusted" in indt("train", "case.csv", "--forest", "model.json", "--trust-model", "--json")
    trained(inputs.fillna(0))
    refused(inputs, 'columns such as "gap y" seem to have been filled')
    trained(inputs, np.log(value))
    refused(inputs, "worse than a constant")

    near = (inputs - inputs.mean()) / inputs.std(ddof=0)
    trained(near)
    refused(1.3 * near + 0.2, "scaled for training")
    trained(inputs.assign(x=inputs["x"] / 1.3 - 0.2))
    refused(inputs, '"x" suit that column better when it is shifted')
    written = rows["colour"]
    for seen, cause in [(written.fillna("Unknown"), 'filled for training, with "Unknown"'),
                        (written.fillna(written.mode()[0]), f'filled for training, with "{written.mode()[0]}"'),
                        (written.replace(written.value_counts().index[:2], "Other"), 'have been "Other" in training')]:
        trained(pd.get_dummies(inputs.assign(colour=seen), dtype=float))
        refused(inputs.assign(colour=written), cause)

    # As before 3.1, the file has no names for these.
    colours = rows["colour"].fillna("?")
    for categories, written, cause in [(sorted(set(colours)), colours, "--missing"),
                                       (sorted(set(colours) - {"?"})[::-1], rows["colour"], "sorted order")]:
        trained(inputs.assign(colour=pd.Categorical(written, categories)), enable_categorical=True)
        Path("model.json").write_text(Path("model.json").read_text().replace('"cats"', '"unread"'))
        refused(inputs.assign(colour=written), cause)

    rare = (value > value.quantile(0.95)).astype(int)
    sound: list[Any] = [(value, 1 + 3 * (inputs["x"] > 0), {}), (rare, 1 + 30 * rare, {}),
                        (rare, None, {"scale_pos_weight": 20}), (value, None, {"subsample": 0.3})]
    for labels, weights, options in sound:
        trained(inputs.to_numpy(), labels, weights, **options)
        unseen = made_rows(50, 4)
        if labels is rare:
            unseen["value"] = (unseen["value"] > value.quantile(0.95)).astype(int)
        for table in inputs.assign(value=labels), unseen[NUMBERS + ["value"]]:
            table.to_csv("case.csv", index=False)
            indt("train", "case.csv", "--target", "value", "--forest", "model.json")

    # Our own JSON carries covers: these thresholds lie within the column, and the answers are not bad.
    inputs.assign(y=value).to_csv("case.csv", index=False)
    indt("fit", "case.csv", "-o", "run.indt")
    indt("export", "run.indt", "--format", "json", "-o", "model.json")
    refused(inputs.assign(count=inputs["count"] + 1), 'a test of "count"')


def check_lightgbm() -> None:
    lightgbm = needs("lightgbm")

    def ordered(rows: pd.DataFrame) -> pd.DataFrame:
        return categorised(rows).assign(colour=lambda table: table["colour"].cat.as_ordered())

    for target, encode, options in [
        ("value", categorised, {}), ("two", categorised, {"sigmoid": 0.7}), ("three", categorised, {}),
        ("value", one_hot, {"objective": "poisson"}), ("two", one_hot, {"zero_as_missing": True}),
        ("value", categorised, {"use_missing": False}), ("value", ordered, {"boosting_type": "dart"}),
        ("three", one_hot, {"boosting_type": "rf", "subsample": 0.6, "subsample_freq": 1}),
        ("value", one_hot, {"min_split_gain": 1e9}),
    ]:
        kind = lightgbm.LGBMRegressor if target == "value" else lightgbm.LGBMClassifier
        model = kind(n_estimators=6, num_leaves=10, min_child_samples=5, min_data_per_group=5, max_cat_to_onehot=1,
                     verbose=-1, n_jobs=1, **options).fit(encode(TRAINING), codes_of(target))
        model.booster_.save_model("model.txt")
        check("model.txt", target, answers_of(model, encode(FRESH), target))

    def mixed(rows: pd.DataFrame) -> pd.DataFrame:
        """Plain codes, whose values the first list of categories has too, and then ordered numbers."""
        return rows[["count", "step", "size"]].astype({"step": "category", "size": pd.CategoricalDtype(
            [10, 20, 35, 50], ordered=True)})

    model = lightgbm.LGBMRegressor(n_estimators=6, min_data_per_group=5, verbose=-1, n_jobs=1)
    model.fit(mixed(TRAINING), TRAINING["value"], categorical_feature=["count", "step"]).booster_.save_model("m.txt")
    check("m.txt", "value", answers_of(model, mixed(FRESH), "value"))

    inputs = TRAINING[["count", "gap y"]]
    model = lightgbm.LGBMRegressor(n_estimators=6, verbose=-1, n_jobs=1).fit(inputs, TRAINING["value"])
    model.booster_.save_model("m.txt")
    inputs.fillna(-999).assign(y=TRAINING["value"]).to_csv("case.csv", index=False)
    assert_refused("m.txt", "--model-missing -999", "y", "case.csv")

    def halves(rows: pd.DataFrame) -> pd.DataFrame:
        """LightGBM drops a code's fraction, and takes infinite numbers."""
        return rows[["count", "x"]].assign(count=rows["count"] + rows["flag"] / 2,
                                           x=rows["x"].mask(rows["x"].abs() > 1.5, rows["x"] * np.inf))

    model = lightgbm.LGBMRegressor(n_estimators=6, min_data_per_group=5, verbose=-1, n_jobs=1)
    model.fit(halves(TRAINING), TRAINING["value"], categorical_feature=["count"]).booster_.save_model("m.txt")
    halves(TRAINING).assign(value=TRAINING["value"]).to_csv("halves.csv", index=False)
    fresh = halves(FRESH).assign(count=lambda table: table["count"] + 0.25)
    fresh.to_csv("fresh.csv", index=False)
    check("m.txt", "value", answers_of(model, fresh, "value"), "halves.csv", "fresh.csv")

    for options, cause in ({"linear_tree": True}, "linear leaves"), ({"reg_sqrt": True}, "sqrt"):
        lightgbm.LGBMRegressor(verbose=-1, **options).fit(TRAINING[["x"]], TRAINING["value"]).booster_.save_model("m")
        assert_refused("m", cause)


def check_sklearn() -> None:
    ensemble, tree = needs("sklearn.ensemble"), needs("sklearn.tree")
    save = runpy.run_path(str(ROOT / "resources" / "python" / "sklearn_to_indt.py"))["save"]
    version = tuple(map(int, needs("sklearn").__version__.split(".")[:2]))
    cart = one_hot if version >= (1, 6) else complete  # earlier trees take no missing values

    def coded(rows: pd.DataFrame) -> pd.DataFrame:
        return categorised(rows) if version >= (1, 4) else rows[["x", "count", "gap y", "flag", "size"]]

    small = {"n_estimators": 4, "max_depth": 4, "random_state": 0}
    histogram: dict[str, Any] = {"max_iter": 5, "max_leaf_nodes": 8, "min_samples_leaf": 5}
    sets = {"categorical_features": WORDS if version >= (1, 4) else ["count", "size"], **histogram}
    for target, encode, model in [
        ("three", cart, tree.DecisionTreeClassifier(max_depth=5, random_state=0)),
        ("value", cart, tree.ExtraTreeRegressor(max_depth=5, random_state=0)),
        ("two", cart, ensemble.RandomForestClassifier(**small)), ("value", cart, ensemble.ExtraTreesRegressor(**small)),
        ("value", complete, ensemble.GradientBoostingRegressor(**small)),
        ("two", complete, ensemble.GradientBoostingClassifier(loss="exponential", **small)),
        ("three", complete, ensemble.GradientBoostingClassifier(**small)),
        ("value", one_hot, ensemble.HistGradientBoostingRegressor(loss="poisson", **histogram)),
        ("two", coded, ensemble.HistGradientBoostingClassifier(**sets)),
        ("three", coded, ensemble.HistGradientBoostingClassifier(**sets)),
    ]:
        save(model.fit(encode(TRAINING), TRAINING[target]), "model.json")
        check("model.json", target, answers_of(model, encode(FRESH), target))
    if version >= (1, 4):
        def with_none(rows: pd.DataFrame) -> pd.DataFrame:
            cells = [None if pd.isna(cell) else cell for cell in rows["colour"]]
            return rows[["x"]].assign(colour=pd.Series(cells, dtype=object))

        model = ensemble.HistGradientBoostingRegressor(categorical_features=["colour"], **histogram)
        save(model.fit(with_none(TRAINING), TRAINING["value"]), "model.json")
        check("model.json", "value", answers_of(model, with_none(FRESH), "value"))

    try:
        save(ensemble.AdaBoostRegressor(), "refused.json")
    except ValueError as error:
        assert "AdaBoostRegressor" in str(error) and not os.path.exists("refused.json")
    else:
        raise AssertionError("AdaBoost was not refused.")


def check_skl2onnx() -> None:
    to_onnx, ensemble = needs("skl2onnx").to_onnx, needs("sklearn.ensemble")
    for columns, kind, target in (["x", "flag"], "float64", "value"), (["count", "size"], "int64", "value"), (
            ["x", "count", "flag"], "float32", "three"):
        forest = ensemble.RandomForestRegressor if target == "value" else ensemble.RandomForestClassifier
        model = forest(5, max_depth=6, random_state=0).fit(TRAINING[columns], TRAINING[target])
        Path("model.onnx").write_bytes(to_onnx(model, np.asarray(TRAINING[columns][:1], kind)).SerializeToString())
        TRAINING[columns + [target]].to_csv("bare.csv", index=False)
        check("model.onnx", target, answers_of(model, FRESH[columns], target), "bare.csv")


def check_public_data() -> None:
    public = Path(os.environ["INDT_PUBLIC_DATA"])
    if not (public / "models").exists():
        skip("CMake's INDT_PUBLIC_DATA names no folder with models of the public data sets.")
    for name, file, target in [("pima", "paper/pima.csv", "class"), ("penguins", "wild/penguins.csv", "species"),
                               ("mass", "wild/penguins.csv", "body_mass_g")]:
        for model in public / "models" / f"{name}-xgboost.json", public / "models" / f"{name}-lightgbm.txt":
            data = public / "data" / file
            check(model, target, pd.read_csv(model.with_suffix(".expected.csv")), data, data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        warnings.simplefilter("ignore")
        TRAINING.to_csv("data.csv", index=False)
        FRESH[FRESH.columns[::-1]].to_csv("rows.csv", index=False)
        {"xgboost": check_xgboost, "sklearn": check_sklearn, "lightgbm": check_lightgbm, "skl2onnx": check_skl2onnx,
         "mismatches": check_mismatches, "public_data": check_public_data}[sys.argv[2]]()
