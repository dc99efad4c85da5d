#!/usr/bin/env python3
"""Measures indt induce on a folder of NAME.train.csv and NAME.test.csv, whose last column is the class.

`sizes` runs the usual search at each size, and the one for the fewest wrong training rows. `proposals` gives each
source of candidates the same time for the latter: the search gets more effort than it can spend, and is stopped as by
Ctrl-C.
"""

import argparse
import csv
import json
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Optional

SIZES = {"depth 3": ["--max-depth", "3"], "depth 5": ["--max-depth", "5"], "8 leaves": ["--max-leaves", "8"]}
PROPOSALS = ["network", "mutation", "restart", "mutation,restart", "network,mutation,restart"]
FEWEST_ERRORS = ["--loss", "errors", "--taught-rows", "0"]


class Outcome(NamedTuple):
    training: float
    test: float
    cart_training: float
    seconds: float


def induce(program: str, training: Path, options: list[str], limit: Optional[float] = None) -> Outcome:
    test = str(training).replace(".train.csv", ".test.csv")
    with tempfile.TemporaryDirectory() as folder:
        run = f"{folder}/tree.indt"
        start = time.monotonic()
        search = subprocess.Popen([program, "induce", training, "--test-fraction", "0", "--json", "-o", run, *options],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        if limit is not None:
            time.sleep(limit)
            search.send_signal(signal.SIGINT)
        report = json.loads(search.communicate()[0])
        seconds = time.monotonic() - start
        answers = subprocess.check_output([program, "predict", run, test], text=True).splitlines()[1:]
    with open(test, newline="") as file:
        truth = [row[-1] for row in csv.reader(file)][1:]
    right = statistics.mean(answer == label for answer, label in zip(answers, truth, strict=True))
    return Outcome(100 * report["train_score"], 100 * right, 100 * report["baseline"]["train_score"], seconds)


def show(label: str, outcomes: list[Outcome]) -> None:
    training, test, cart, _ = (statistics.mean(column) for column in zip(*outcomes))
    slowest = max(outcome.seconds for outcome in outcomes)
    print(f"{label:40} training {training:.2f} (CART {cart:.2f})  test {test:.2f}  slowest {slowest:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("study", choices=["sizes", "proposals"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2, help="for each search of `proposals`")
    arguments = parser.parse_args()

    def on_all(options: list[str], limit: Optional[float] = None) -> list[Outcome]:
        return [induce(arguments.program, training, [*options, "--seed", str(seed)], limit)
                for seed in range(arguments.seeds) for training in sorted(arguments.folder.glob("*.train.csv"))]

    for name, size in SIZES.items():
        if arguments.study == "sizes":
            show(f"{name}, fewest errors", on_all(size + FEWEST_ERRORS))
            show(name, on_all(size))
        else:
            for proposals in PROPOSALS:
                options = size + FEWEST_ERRORS + ["--effort", "1000", "--proposals", proposals]
                show(f"{name}, {proposals}", on_all(options, arguments.seconds))


if __name__ == "__main__":
    main()
