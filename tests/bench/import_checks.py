#!/usr/bin/env python3
"""Counts the sound models that indt refuses, and the mismatched ones that it takes.

The folder has data sets with a header and the target last, and a list of their names and tasks in sets.tsv. Each
model trains on four fifths of a set, and is given all of it, or some unseen rows. A mismatched model is missed if it
is imported and answers more than 1% of the rows otherwise than its library. Each such case goes to standard error.
"""
import argparse
import io
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from scipy.sparse import csr_matrix
from sklearn import ensemble

save_sklearn = runpy.run_path(str(Path(__file__).resolve().parents[2] / "resources/python/sklearn_to_indt.py"))["save"]
LIBRARIES = "xgboost", "lightgbm", "sklearn"


@dataclass
class Case:
    name: str
    sound: bool
    seen: Any  # the inputs as the model has them
    written: pd.DataFrame  # the same in the data file
    labels: Any = None  # what the model learns, if that is not the target
    weights: Any = None
    rows: int = 0  # how many unseen rows are given; 0 for all rows
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by library
    libraries: tuple[str, ...] = LIBRARIES


def cases_of(inputs: pd.DataFrame, target: Any, classes: bool, random: np.random.Generator) -> Iterator[Case]:
    spread = [name for name in inputs if inputs[name].nunique() > 10]
    rank = pd.Series(target).rank(pct=True).to_numpy()
    by_target = 1 / np.bincount(target)[target] if classes else np.where(rank > 0.7, 5.0, 1.0)
    first = inputs.iloc[:, 0].rank(pct=True).fillna(0).to_numpy()
    sampling = {"subsample": 0.6, "colsample_bytree": 0.6}
    yield Case("all rows", True, inputs, inputs)
    yield Case("by position", True, inputs.to_numpy(), inputs)
    yield Case("subsampled", True, inputs, inputs, options={
        "xgboost": sampling, "lightgbm": {"subsample_freq": 1, **sampling}, "sklearn": {"max_samples": 0.3}})
    yield Case("weighted by the target", True, inputs, inputs, weights=by_target / by_target.mean())
    yield Case("weighted by an input", True, inputs.to_numpy(), inputs, weights=1 + 4 * first)
    yield Case("weighted at random", True, inputs, inputs, weights=random.lognormal(size=len(inputs)))
    yield Case("50 unseen rows", True, inputs.to_numpy(), inputs, rows=50)
    yield Case("all unseen rows", True, inputs.to_numpy(), inputs, rows=len(inputs))

    if spread:
        yield Case("standardised", False, (inputs - inputs.mean()) / inputs.std(), inputs)
        one = random.choice(spread)
        yield Case("one column times 1,000", False, inputs.assign(**{one: 1000 * inputs[one]}), inputs)
        yield Case("one column times 2.2", False, inputs.assign(**{one: 2.2 * inputs[one]}), inputs)
        marked = inputs.assign(**{one: inputs[one].mask(random.random(len(inputs)) < 0.15, -999)})
        yield Case("missing as -999", False, marked.replace(-999, np.nan), marked, libraries=LIBRARIES[:2])
    order = np.arange(inputs.shape[1])
    pair = random.choice(order, 2, replace=False)
    order[pair] = pair[::-1]
    yield Case("two columns swapped", False, inputs.to_numpy()[:, order], inputs)
    yield Case("columns shuffled", False, inputs.to_numpy()[:, random.permutation(order)], inputs)
    yield Case("sparse", False, csr_matrix(inputs.to_numpy()), inputs, libraries=LIBRARIES[:1])
    if classes:
        yield Case("classes in another order", False, inputs, inputs, (target + 1) % (target.max() + 1))
    else:
        yield Case("logged target", False, inputs, inputs, np.log1p(target))


def train(library: str, case: Case, labels: Any, rows: Any, classes: bool, seed: int, path: Path) -> Any:
    kinds = {"xgboost": (xgboost.XGBRegressor, xgboost.XGBClassifier),
             "lightgbm": (lightgbm.LGBMRegressor, lightgbm.LGBMClassifier),
             "sklearn": (ensemble.RandomForestRegressor, ensemble.RandomForestClassifier)}
    own: dict[str, Any] = {"xgboost": {}, "lightgbm": {"verbose": -1}, "sklearn": {"max_depth": 8}}
    model = kinds[library][classes](n_estimators=20, n_jobs=1, random_state=seed, **own[library],
                                    **case.options.get(library, {}))
    inputs = case.seen.iloc[rows] if isinstance(case.seen, pd.DataFrame) else case.seen[rows]
    model.fit(inputs, labels[rows], sample_weight=None if case.weights is None else case.weights[rows])
    if library == "sklearn":
        save_sklearn(model, path)
    else:
        (model.booster_ if library == "lightgbm" else model).save_model(path)
    return model


def outcome_of(program: str, folder: Path, classes: bool, case: Case, expected: Any) -> tuple[str, str]:
    def indt(*words: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([program, *words, "--threads", "1"], cwd=folder, capture_output=True, text=True)

    task = "classification" if classes else "regression"
    done = indt("train", "data.csv", "--target", "y", "--task", task, "--forest", "model.json", "-o", "run.indt")
    if done.returncode != 0:
        return "refused", done.stderr.splitlines()[-1]
    answers = pd.read_csv(io.StringIO(indt("predict", "run.indt", "data.csv").stdout))["prediction"]
    differing = 1 - np.isclose(answers, expected, rtol=1e-4, atol=1e-5).mean()  # XGBoost adds floats
    return "missed" if differing > 0.01 else "right", f"{differing:.1%} of the answers differ"


def measure(program: str, path: Path, classes: bool, seed: int, folder: Path, counts: Counter[Any]) -> None:
    table = pd.read_csv(path)
    inputs = pd.get_dummies(table.iloc[:, :-1]).astype(float)
    inputs.columns = [f"x{at}" for at in range(inputs.shape[1])]
    target = pd.factorize(table.iloc[:, -1], sort=True)[0] if classes else table.iloc[:, -1].to_numpy(float)
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(table))
    seen, unseen = shuffled[:len(table) * 4 // 5], shuffled[len(table) * 4 // 5:]
    for case in cases_of(inputs, target, classes, random):
        given = unseen[:case.rows] if case.rows else shuffled
        case.written.assign(y=target).iloc[given].to_csv(folder / "data.csv", index=False)
        for library in case.libraries:
            labels = target if case.labels is None else case.labels
            answers = train(library, case, labels, seen, classes, seed, folder / "model.json").predict(case.seen)
            if case.labels is not None:  # what its owner would make of them
                answers = (answers - 1) % (target.max() + 1) if classes else np.expm1(answers)
            outcome, detail = outcome_of(program, folder, classes, case, answers[given])
            counts[case.sound, case.name, outcome] += 1
            if outcome == "missed" or (case.sound and outcome == "refused"):
                print(f"{path.stem}, seed {seed}, {library}, {case.name}: {detail}", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    arguments = parser.parse_args()
    counts: Counter[Any] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for name, task in pd.read_csv(arguments.folder / "sets.tsv", sep="\t")[["name", "task"]].values:
            for seed in arguments.seeds:
                measure(arguments.program, arguments.folder / f"{name}.csv", task == "classification", seed,
                        Path(folder), counts)
    print("| Model | Case | Right | Refused | Missed |\n|---|---|---|---|---|")
    for sound, name in dict.fromkeys(key[:2] for key in counts):
        figures = " | ".join(str(counts[sound, name, outcome]) for outcome in ("right", "refused", "missed"))
        print(f"| {'Sound' if sound else 'Mismatched'} | {name} | {figures} |")


if __name__ == "__main__":
    main()
