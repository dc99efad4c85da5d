"""Checks exported files with other programs: check_exports.py INDT python|onnx|imports|weights|networks|safetensors|public_data"""

import csv
import importlib
import json
import math
import os
import random
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
PROGRAM = os.path.abspath(sys.argv[1])
sys.path.insert(0, str(ROOT / "resources" / "python"))


def indt(*words):
    return subprocess.run([PROGRAM, *map(str, words)], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def needs(module):
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"Skipped: {sys.executable} has no {module}. Set INDT_PYTHON in CMake to a Python that has.")
        sys.exit(SKIPPED)


def write_csv(path, header, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def mixed_file(count=400):
    """Categories, missing cells, and names that need quoting. Either of the last two columns can be the target."""
    generator = random.Random(1)
    rows = []
    for _ in range(count):
        x, y, kind = generator.gauss(0, 3), generator.uniform(0, 1e-3), generator.choice(["a'b", 'c"d\\', "年", None])
        missing = generator.random() < 0.2
        value = x + 4e3 * y * (not missing) + 3 * (kind == "年") + generator.gauss(0, 1)
        rows.append([x, None if missing else y, kind, value, "<=50K" if value < 1 else "mid" if value < 5 else 'to"p'])
    write_csv("mixed.csv", ['<b>&"x\\', "y\n'", "年龄", "value", "label"], rows)
    return "mixed.csv"


def made_cases():
    mixed = mixed_file()
    for options in [], ["--pca"], ["--vote", "soft"], ["--recipe", "paper", "--epochs", 50]:
        yield mixed, ["--ignore", "value", *options]
    for options in [], ["--pca"]:
        yield mixed, ["--ignore", "label", *options]


def random_file(seed):
    """A rare class and a skewed amount, by a column with more values than a grid has cuts."""
    generator = random.Random(seed)
    scale, rows = 10 ** generator.uniform(-9, 9), []
    for _ in range(generator.choice([300, 5500])):
        x, kind = generator.lognormvariate(4, 2), generator.choice(["a", "b", "c", None])
        risk = 0.03 + 0.2 * (x > 100) + 0.1 * (kind == "a")
        label = generator.choice(["rare", "odd"]) if generator.random() < risk else "usual"
        rows.append([None if generator.random() < 0.05 else x, kind, scale * x * (label != "usual"), label])
    write_csv("random.csv", ["x", "kind", "value", "label"], rows)
    return "random.csv"


def made_models():
    """Saves run.indt for each kind of model in turn, and yields its data file and the options that read it."""
    for path, options in made_cases():
        indt("fit", path, *options, "-o", "run.indt")
        yield path, options
    quick = ["--effort", 0.01, "--taught-rows", 0, "--max-leaves", 8]
    for seed in range(4):
        path, classes, amounts = random_file(seed), ["--ignore", "value"], ["--ignore", "label"]
        for command, options in [("fit", amounts), ("induce", amounts + quick), ("induce", classes + quick),
                                 ("induce", [*classes, *quick, "--class-weight", "balanced"])]:
            indt(command, path, *options, "-o", "run.indt")
            yield path, options
        os.replace("run.indt", "small.indt")
        indt("fit", "small.indt", "--method", ["single", "meta", "shared"][seed % 3], "-o", "run.indt")
        yield path, classes
        indt("train", path, *classes, "--class-weight", "balanced", "-o", "forest.indt")
        indt("summarize", "forest.indt", *quick, "-o", "run.indt")
        yield path, classes


def paired_model():
    """A small tree with sets of categories and with pairs of columns, one of which has missing cells."""
    generator = random.Random(2)
    rows = []
    for _ in range(600):
        a, b, kind = generator.gauss(0, 3), generator.uniform(0, 50), generator.choice("pqrstu")
        label = "high" if a + b / 5 + 6 * (kind in "psu") > 8 else "low"
        rows.append([None if generator.random() < 0.1 else a, b, kind, label])
    write_csv("paired.csv", ["a", "b", "kind", "label"], rows)
    indt("induce", "paired.csv", "--pairs", "--max-leaves", 6, "--effort", 0.05, "--taught-rows", 0, "-o", "run.indt")
    trees = exported_trees()
    tested = {node.get("column") for node in trees["trees"][0]["nodes"]}
    assert trees["pairs"] and {pair["column"] for pair in trees["pairs"]} <= tested
    assert any("categories" in node for node in trees["trees"][0]["nodes"])
    yield "paired.csv", []


def public_models(cases):
    for path, options in cases:
        indt("fit", path, *options, "-o", "run.indt")
        yield path, options


def exported_trees(*options):
    indt("export", "run.indt", "--format", "json", *options, "-o", "trees.json")
    return json.loads(Path("trees.json").read_text(encoding="utf-8"))


def rows_of(path, options, trees):
    """The file's inputs, read by Python."""
    reading = json.loads(indt("inspect", path, *options[:2], "--json"))
    names = [column["name"] for column in reading["columns"]]
    with open(path, newline="", encoding="utf-8") as file:
        records = [dict(zip(names, record)) for record in csv.reader(file) if record][reading["header"] == "yes":]

    def cell(text, column):
        text = text.strip()
        return None if text in ("", "?") else float(text) if column["type"] == "numeric" else text

    return [[cell(record[name], column) for name, column in zip(trees["inputs"], trees["columns"])] for record in records]


def rows_around_thresholds(rows, trees):
    """For each numeric split, a row that reaches it, set to the threshold and to the doubles on either side."""
    extra = []
    for tree in trees["trees"]:
        nodes = {node["index"]: node for node in tree["nodes"]}
        waiting = {index for index, node in nodes.items() if "threshold" in node}
        for row in rows:
            index = 1
            while waiting and "column" in (node := nodes[index]):
                column = node["column"]
                if index in waiting:
                    waiting.remove(index)
                    cut = node["threshold"]
                    for value in math.nextafter(cut, -math.inf), cut, math.nextafter(cut, math.inf):
                        extra.append(row[:column] + [value] + row[column + 1:])
                if row[column] is None:
                    left = node["missing"] == "left"
                else:
                    left = row[column] <= node["threshold"] if "threshold" in node else node.get("category", row[column]) == row[column]
                index = 2 * index + (not left)
    return extra


def answers_of(run, trees):
    """What indt predict says of rows.csv: a value, or a class and its probabilities, for each row."""
    if trees["task"] == "regression":
        return [[float(line)] for line in indt("predict", run, "rows.csv").splitlines()[1:]]
    lines = indt("predict", run, "rows.csv", "--probabilities").splitlines()[1:]
    return [[cells[0], *map(float, cells[1:])] for cells in csv.reader(lines)]


def predict_by_python(rows, trees, *_):
    indt("export", "run.indt", "--format", "python", "-o", "model.py")
    model = runpy.run_path("model.py")
    named = [dict(zip(trees["inputs"], row)) for row in rows]
    return [[model["predict"](row), *(model["predict_proba"](row).values() if trees["classes"] else [])] for row in named]


def predict_by_onnx(rows, trees, *_):
    def number(cell, column):
        if cell is None or column["type"] == "numeric":
            return math.nan if cell is None else cell
        return column["categories"].index(cell) if cell in column["categories"] else -1

    indt("export", "run.indt", "--format", "onnx", "-o", "model.onnx")
    matrix = needs("numpy").array([list(map(number, row, trees["columns"])) for row in rows], dtype="float64")
    answers, *probabilities = needs("onnxruntime").InferenceSession("model.onnx").run(None, {"input": matrix})
    return [[answer, *(probabilities[0][at].tolist() if probabilities else [])] for at, answer in enumerate(answers.ravel().tolist())]


def predict_by_import(export):
    def predict(rows, trees, path, options):
        indt("export", "run.indt", "--format", export, "-o", "model")
        indt("train", path, *options[:2], "--forest", "model", "-o", "imported.indt")
        return answers_of("imported.indt", trees)

    return predict


def check_predictions(predictors, models):
    for path, options in models:
        trees = exported_trees()
        rows = rows_of(path, options, trees)
        if "pca" not in trees and "pairs" not in trees:
            rows += rows_around_thresholds(rows, trees)
        inputs = trees["columns"][:len(trees["inputs"])]
        rows.append([None if column["type"] == "numeric" else "never seen" for column in inputs])
        rows.insert(1, [None] * len(inputs))
        write_csv("rows.csv", trees["inputs"], rows)
        expected = answers_of("run.indt", trees)
        for predict in predictors:
            actual = predict(rows, trees, path, options)
            assert len(actual) == len(expected) == len(rows)
            differing = sum(a != b for a, b in zip(actual, expected))
            print(f"{Path(path).name} {options}: {differing} of {len(rows)} rows differ")
            assert differing == 0


def check_decimal_commas():
    Path("commas.csv").write_text("x;y\n" + "".join(f"{x},5;{'low' if x < 50 else 'high'}\n" for x in range(100)))
    indt("train", "commas.csv", "--keep", "x", "-o", "run.indt")
    indt("export", "run.indt", "--format", "python", "-o", "model.py")
    predict = runpy.run_path("model.py")["predict"]
    for cell in "1,234", "1.234,5", "1.234.567", "2.5", "0.125", "77":
        Path("rows.csv").write_text(f"x;z\n{cell};a\n")
        assert indt("predict", "run.indt", "rows.csv").split() == ["prediction", predict({"x": cell})], cell
    assert predict({"x": 1.234}) == "low"
    try:
        answer = predict({"x": "1.234"})
    except ValueError:
        return
    raise AssertionError(f"1.234 got the answer {answer}")


def check_python():
    check_predictions([predict_by_python], made_models())
    check_predictions([predict_by_python], paired_model())
    check_decimal_commas()


def check_decoder(export):
    """Exports run.indt in that format, and decodes it with resources/python/decode_weights.py."""
    decode = importlib.import_module("decode_weights").decode  # here, since the other checks may run without numpy
    indt("export", "run.indt", "--format", export, "-o", "exported.safetensors")
    trees = exported_trees("--model", "original")

    def content(node):
        if "probabilities" in node:
            shares = {name: share for name, share in zip(trees["classes"], node["probabilities"]) if share > 0}
            return shares if trees["vote"] == "soft" else (node["class"], shares)
        if "column" not in node:
            return node.get("class", node.get("value"))
        categories = trees["columns"][node["column"]].get("categories")
        cut = categories.index(node["category"]) if "category" in node else node.get("threshold", math.inf)
        if "categories" in node:  # the fixture's only set
            cut = 0
        return node["column"], cut, node["missing"] == "left"

    for tree in trees["trees"]:
        assert decode("exported.safetensors", tree["number"]) == {node["index"]: content(node) for node in tree["nodes"]}


def pages_of_fit(*options):
    return json.loads(indt("fit", *options, "-o", "run.indt", "--json"))["pages"]


def check_weights():
    for ignored in "value", "label":
        for method in "single", "meta", "shared":
            assert pages_of_fit(mixed_file(), "--ignore", ignored, "--trees", 3, "--method", method) == 3
            check_decoder("weights")
    for coordinates in "path", "index", "poincare", "hyperbolic":
        pages_of_fit(mixed_file(), "--ignore", "value", "--trees", 2, "--depth", 4, "--coordinates", coordinates, "--omega", 20)
        check_decoder("weights")
    pages_of_fit(mixed_file(), "--ignore", "label", "--trees", 2, "--networks", "one")
    check_decoder("weights")
    assert pages_of_fit(mixed_file(800), "--ignore", "label", "--trees", 1, "--depth", 0) > 1
    check_decoder("weights")


def check_words():
    """Thresholds between cuts, leaves between levels, and a small tree's two kinds of answer."""
    path = random_file(0)
    for method in "single", "meta", "shared":
        pages_of_fit(path, "--ignore", "label", "--trees", 2, "--method", method)
        check_decoder("weights")
    assert '"between_cuts":true' in Path("exported.safetensors").read_bytes().decode("latin-1").replace("\\", "")
    indt("induce", path, "--ignore", "value", "--class-weight", "balanced", "--effort", 0.01, "--max-leaves", 8, "-o", "small.indt")
    pages_of_fit("small.indt")
    check_decoder("weights")


def check_networks():
    check_words()
    pages_of_fit(ROOT / "tests" / "fixtures" / "version-2-boosted.indt")
    check_decoder("networks")
    for rows, trees, *method in [1500, 2, "single"], [600, 1, "meta", "--epochs", 150], [1500, 6, "shared"]:
        assert pages_of_fit(mixed_file(rows), "--ignore", "label", "--trees", trees, "--depth", 0, "--method", *method) > 2 * trees
        check_decoder("networks")
        for vote in "majority", "soft":
            pages_of_fit(mixed_file(), "--ignore", "value", "--trees", 2, "--depth", 3, "--vote", vote, "--method", *method)
            check_decoder("networks")
    pages_of_fit(mixed_file(), "--ignore", "value", "--trees", 2, "--vote", "soft", "--coordinates", "hyperbolic", "--networks", "one")
    check_decoder("networks")


def check_safetensors():
    load_file = needs("safetensors.numpy").load_file
    indt("fit", ROOT / "resources" / "samples" / "iris.csv", "-o", "run.indt")
    indt("export", "run.indt", "--format", "weights", "-o", "weights.safetensors")
    assert load_file("run.indt")["data.0"][:3].tolist() == [5.1, 4.9, 4.7]
    assert load_file("weights.safetensors")["tree.10.feature.w3"].shape == (5, 32)


def check_onnx():
    needs("onnxruntime")
    check_predictions([predict_by_onnx], made_models())
    check_predictions([predict_by_onnx], paired_model())


def check_public_data():
    data = Path(os.environ["INDT_PUBLIC_DATA"]) / "data"
    if not data.exists():
        print("Skipped: CMake's INDT_PUBLIC_DATA names no folder with the public data sets.")
        sys.exit(SKIPPED)
    cases = [(path, []) for path in [*sorted((data / "paper").glob("*.csv")), data / "wild" / "adult.data"]]
    cases.append((data / "wild" / "california_housing.csv", ["--target", "median_house_value"]))
    check_predictions([predict_by_python], public_models(cases))
    needs("onnxruntime")
    check_predictions([predict_by_onnx], public_models(cases))


def check_imports():
    check_predictions([predict_by_import("json"), predict_by_import("onnx")], made_models())
    for path, _ in paired_model():
        for export in "json", "onnx":
            indt("export", "run.indt", "--format", export, "-o", "model")
            refusal = subprocess.run([PROGRAM, "train", path, "--forest", "model"], capture_output=True, text=True)
            assert refusal.returncode == 1 and "pairs of columns" in refusal.stderr


CHECKS = {"python": check_python, "onnx": check_onnx, "weights": check_weights, "networks": check_networks,
          "safetensors": check_safetensors, "public_data": check_public_data,
          "imports": check_imports}

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    CHECKS[sys.argv[2]]()
