#!/usr/bin/env python3
"""Trains 1,000 XGBoost trees of depth 6, and times their import and exact fit beside that training.

The file is UCI's adult.data, or any CSV like it: no header, ? for a missing cell, and one of two classes last.
"""

import argparse
import io
import json
import subprocess
import tempfile
import time

import numpy as np
import pandas as pd
import xgboost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data")
    arguments = parser.parse_args()
    table = pd.read_csv(arguments.data, header=None, skipinitialspace=True, na_values="?").rename(columns=str)
    labels = pd.factorize(table.pop(table.columns[-1]), sort=True)[0]
    sets = table.astype({name: "category" for name in table.select_dtypes(exclude="number")})
    for name, inputs in ("Category sets", sets), ("One-hot", pd.get_dummies(table)):
        model = xgboost.XGBClassifier(n_estimators=1000, max_depth=6, tree_method="hist", enable_categorical=True)
        start = time.perf_counter()
        model.fit(inputs, labels)
        training = time.perf_counter() - start
        with tempfile.TemporaryDirectory() as folder:
            file, run = f"{folder}/model.json", f"{folder}/model.indt"
            model.save_model(file)
            start = time.perf_counter()
            words = [arguments.program, "fit", arguments.data, "--forest", file, "-o", run, "--json"]
            report = json.loads(subprocess.check_output(words, stderr=subprocess.DEVNULL))
            seconds = time.perf_counter() - start
            answers = subprocess.check_output([arguments.program, "predict", run, arguments.data, "--probabilities"])
        ours, theirs = pd.read_csv(io.BytesIO(answers)).iloc[:, 2].to_numpy(), model.predict_proba(inputs)[:, 1]
        print(f"{name}: {report['exact_trees']} of {report['trees']} trees ({report['nodes']:,} nodes) exact in "
              f"{seconds:.1f} s, {seconds / training:.2f} of the training's {training:.1f} s. "
              f"{np.sum((ours > 0.5) != (theirs > 0.5))} classes differ, and probabilities by up to "
              f"{np.max(abs(ours - theirs)):.1e}, or {np.max(abs(ours - theirs) / theirs):.1e} of themselves.")


if __name__ == "__main__":
    main()
