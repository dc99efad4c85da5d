#!/usr/bin/env python3
"""Sets XGBoost and an ensemble of scikit-learn MLPs beside the three models of indt evaluate, on its folds.

The files are plain CSV with a header and the class last. Options that this script does not know go to indt evaluate.
Each peer picks one of four settings on a fifth of a fold's training rows, and is then fitted to all of them.
"""

import argparse
import json
import statistics
import subprocess
import warnings
from typing import Any, Callable, Sequence

import numpy as np
import pandas as pd
from sklearn.ensemble import VotingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

INNER_SPLIT = StratifiedShuffleSplit(1, test_size=0.2, random_state=0)


def boosted(inputs: np.ndarray, labels: np.ndarray) -> Any:
    grid = {"max_depth": [3, 8], "learning_rate": [0.03, 0.15]}
    return GridSearchCV(XGBClassifier(n_estimators=300, tree_method="hist"), grid, cv=INNER_SPLIT).fit(inputs, labels)


def perceptrons(inputs: np.ndarray, labels: np.ndarray) -> Any:
    def one(seed: int) -> Any:
        return make_pipeline(StandardScaler(), MLPClassifier(max_iter=300, random_state=seed))

    grid = {"mlpclassifier__hidden_layer_sizes": [(100,), (100, 100)], "mlpclassifier__alpha": [1e-3, 1]}
    best = GridSearchCV(one(0), grid, cv=INNER_SPLIT, refit=False, n_jobs=-1).fit(inputs, labels).best_params_
    members = [(str(seed), one(seed).set_params(**best)) for seed in range(5)]
    return VotingClassifier(members, voting="soft", n_jobs=-1).fit(inputs, labels)


def scores_of(fit: Callable[[np.ndarray, np.ndarray], Any], table: pd.DataFrame,
              report: dict[str, Any]) -> list[float]:
    inputs = pd.get_dummies(table.iloc[:, :-1]).to_numpy(float)
    labels = pd.factorize(table.iloc[:, -1])[0]
    folds = np.array(report["row_folds"])
    scores = []
    for fold in range(folds.max() + 1):
        in_time = folds.min() < 0  # a fold then learns only from the earlier ones
        training = folds < fold if in_time else folds != fold
        scores.append(fit(inputs[training], labels[training]).score(inputs[folds == fold], labels[folds == fold]))
    return scores


def cell(scores: Sequence[float]) -> str:
    return f"{100 * statistics.mean(scores):.1f} ± {100 * statistics.stdev(scores):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("files", nargs="+")
    arguments, options = parser.parse_known_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    command = [arguments.program, "evaluate", *arguments.files, *options, "--json", "--with-folds"]
    print("| Data | CART | Small tree | Forest | XGBoost | Five MLPs |\n|---|---|---|---|---|---|")
    for path, report in zip(arguments.files, json.loads(subprocess.check_output(command))["sets"]):
        scores = [report[model]["folds"] for model in ("cart", "induced", "forest")]
        scores += [scores_of(fit, pd.read_csv(path), report) for fit in (boosted, perceptrons)]
        print(f"| {path} | {' | '.join(map(cell, scores))} |", flush=True)


if __name__ == "__main__":
    main()
