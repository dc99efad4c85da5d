"""Times fitting from a data frame beside the command line on its CSV: frames.py INDT [ROWS]

The package must be on Python's path. The frame has 17 columns of numbers, and one each of text, categories and truth
values. Each time is the least of three, taken in turns. Memory is the rise of the peak during one fit, in a process of
its own.
"""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import indt

ROWS = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000


def made_up() -> tuple[pd.DataFrame, pd.Series]:
    random = np.random.default_rng(0)
    X = pd.DataFrame({f"x{column}": random.normal(size=ROWS).round(4) for column in range(17)})
    X["word"] = np.array(["north", "south", "east", "west"], dtype=object)[random.integers(4, size=ROWS)]
    X["kind"] = pd.Categorical.from_codes(random.integers(3, size=ROWS), ["a", "b", "c"])
    X["flag"] = random.random(ROWS) < 0.3
    y = X["x0"] * X["x1"] + X["x2"] + (X["word"] == "east") + X["flag"] + random.normal(size=ROWS) > 0.5
    return X, y.rename("y")


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().partition(field + ":")[2].split()[0]) / 1024


def memory_of(estimator: Any) -> tuple[float, float]:
    """The rise of the peak, and what the fitted model keeps."""
    X, y = made_up()
    Path("/proc/self/clear_refs").write_text("5")  # which resets the peak
    before = megabytes("VmRSS")
    estimator.fit(X, y)
    return megabytes("VmHWM") - before, megabytes("VmRSS") - before


def main() -> None:
    X, y = made_up()
    print(f"{ROWS:,} rows; one copy of X and y as doubles is {8 * ROWS * (X.shape[1] + 1) / 2**20:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data.csv"
        X.assign(y=y).to_csv(data, index=False)
        for estimator, words in [(indt.ForestClassifier(test_fraction=0.2), ["train"]),
                                 (indt.SmallTreeClassifier(8, test_fraction=0.2), ["induce", "--max-leaves", "8"])]:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                peak, kept = pool.apply(memory_of, [estimator])
            seconds = np.zeros((3, 2))
            for repeat in range(3):
                start = time.perf_counter()
                estimator.fit(X, y)
                middle = time.perf_counter()
                subprocess.run([sys.argv[1], *words, data], capture_output=True, check=True)
                seconds[repeat] = middle - start, time.perf_counter() - middle
            own, command = seconds.min(axis=0)
            print(f"{words[0]}: the frame {own:.2f} s, the command {command:.2f} s, ratio {own / command:.2f}; "
                  f"the peak rises by {peak:.0f} MB, and {kept:.0f} MB are kept")


if __name__ == "__main__":
    main()
