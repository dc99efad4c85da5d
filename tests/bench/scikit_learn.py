#!/usr/bin/env python3
"""Imports scikit-learn's forests of a data file, and times its growth of 100 full trees beside ours.

The file is plain CSV with numbers and a class. This needs scikit-learn, skl2onnx and pandas.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Optional

import numpy as np
import pandas as pd
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

ROUNDS = 7


class Indt:
    def __init__(self, program: str, data: str, target: int) -> None:
        self.program = program
        self.data = data
        self.reading = ["--target", str(target), "--task", "classification"]

    def report(self, command: str, *options: str) -> Any:
        words = [self.program, command, self.data, *self.reading, *options, "--json"]
        return json.loads(subprocess.check_output(words))

    def predictions(self, run: str) -> list[str]:
        return subprocess.check_output([self.program, "predict", run, self.data], text=True).split()[1:]


def compare_import(indt: Indt, inputs: np.ndarray, labels: np.ndarray, depth: Optional[int]) -> None:
    """The forest does not see a fifth of the rows, since on those its votes are close."""
    seen, _, seen_labels, _ = train_test_split(inputs, labels, test_size=0.2, random_state=0)
    forest = RandomForestClassifier(max_depth=depth, random_state=0, n_jobs=-1).fit(seen, seen_labels)
    with tempfile.TemporaryDirectory() as folder:
        model, run = f"{folder}/forest.onnx", f"{folder}/forest.indt"
        Path(model).write_bytes(to_onnx(forest, inputs[:1].astype("float32")).SerializeToString())
        start = time.perf_counter()
        report = indt.report("fit", "--forest", model, "-o", run)
        seconds = time.perf_counter() - start
        differing = np.sum(np.array(indt.predictions(run)) != forest.predict(inputs).astype(str))
    print(f"Depth {depth or 'unlimited'}: {report['exact_trees']} of {report['trees']} trees "
          f"({report['nodes']:,} nodes) exact in {seconds:.1f} s; {differing} of {len(labels):,} rows differ")


def compare_growth(indt: Indt, inputs: np.ndarray, labels: np.ndarray) -> None:
    seen, unseen, seen_labels, unseen_labels = train_test_split(inputs, labels, test_size=0.2, random_state=0)
    theirs, ours = [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        forest = RandomForestClassifier(random_state=0, n_jobs=-1).fit(seen, seen_labels)
        theirs.append(time.perf_counter() - start)
        report = indt.report("train", "--trees", "100", "--depth", "0", "--split", "random")
        ours.append(report["seconds"]["forest"])
    peer, own = statistics.median(theirs), statistics.median(ours)
    print(f"Growth: {peer:.3f} s against our {own:.3f} s, {peer / own:.1f} times; "
          f"accuracy {forest.score(unseen, unseen_labels):.3f} and our {report['original']['forest_score']:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data")
    parser.add_argument("target", type=int, help="the class's column, from 1")
    arguments = parser.parse_args()
    indt = Indt(arguments.program, arguments.data, arguments.target)
    table = pd.read_csv(arguments.data, header=0 if indt.report("inspect")["header"] == "yes" else None)
    labels = table.pop(table.columns[arguments.target - 1]).to_numpy()
    inputs = table.to_numpy(float)
    for depth in None, 10:
        compare_import(indt, inputs, labels, depth)
    compare_growth(indt, inputs, labels)


if __name__ == "__main__":
    main()
