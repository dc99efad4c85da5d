"""Times indt's contributions and predictions beside XGBoost's and shap's: explanations.py INDT DATA.csv TARGET

The target is a number, and only numeric columns are used. indt's time is that of the whole command, which reads the
run and the rows and writes CSV. A peer's time is that of its one call, on rows that are in memory already. Each time
is the least of several, taken in turns.
"""

import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
import pandas as pd
import shap
import xgboost
from sklearn.ensemble import RandomForestRegressor

CONVERTER = Path(__file__).resolve().parents[2] / "resources" / "python" / "sklearn_to_indt.py"


def indt(*words: object, output: Path) -> None:
    with output.open("wb") as file:
        subprocess.run([sys.argv[1], *map(str, words)], stdout=file, stderr=subprocess.DEVNULL, check=True)


def least_seconds(*jobs: Callable[[], object], repeats: int = 3) -> list[float]:
    seconds = np.zeros((repeats, len(jobs)))
    for repeat, job in np.ndindex(seconds.shape):
        start = time.perf_counter()
        jobs[job]()
        seconds[repeat, job] = time.perf_counter() - start
    return list(seconds.min(axis=0))


class Bench:
    def __init__(self, folder: Path, table: pd.DataFrame, target: str) -> None:
        self.data, self.rows, self.run, self.output = (folder / name for name in ("data.csv", "rows.csv", "run", "out"))
        self.model_file = folder / "model.json"
        self.target = target
        self.inputs, self.answers = table.drop(columns=target), table[target]
        table.to_csv(self.data, index=False)

    def draw_rows(self, count: int) -> pd.DataFrame:
        rows = self.inputs.sample(count, replace=True, random_state=0)
        rows.to_csv(self.rows, index=False)
        return rows

    def import_model(self) -> None:
        indt("train", self.data, "--target", self.target, "--forest", self.model_file, "-o", self.run,
             output=self.output)

    def command(self, name: str, threads: int, run: Path | None = None) -> Callable[[], None]:
        return lambda: indt(name, run or self.run, self.rows, "--threads", threads, output=self.output)

    def gap_to(self, theirs: Any) -> str:
        ours = pd.read_csv(self.output).to_numpy()[:, :theirs.shape[1]]
        return f"{np.abs(ours - theirs).max() / np.abs(theirs).max():.0e} of the largest"

    def compare_threads(self, count: int) -> None:
        """On more rows than a peer has time for, so that opening the run counts for little."""
        self.draw_rows(count)
        one, two = least_seconds(self.command("explain", 1), self.command("explain", 2), repeats=7)
        print(f"  {count:,} rows take {one:.2f} s on one thread and {two:.2f} s on two: {one / two:.2f} times")

    def import_booster(self, trees: int, depth: int) -> Any:
        booster = xgboost.train({"max_depth": depth}, xgboost.DMatrix(self.inputs, self.answers), trees)
        booster.save_model(self.model_file)
        self.import_model()
        return booster

    def predictions_against_xgboost(self) -> None:
        """The same command on a single stump shows what reading and writing the files take."""
        rows = self.draw_rows(200_000).to_numpy("float32")
        self.import_booster(1, 1)
        stump = self.run.rename(self.run.with_name("stump"))
        booster = self.import_booster(200, 6)
        print(f"XGBoost {xgboost.__version__}, 200 trees of depth 6")
        for threads in 1, 2:
            booster.set_param("nthread", threads)
            ours, files, theirs = least_seconds(self.command("predict", threads),
                                                self.command("predict", threads, stump),
                                                lambda: booster.inplace_predict(rows), repeats=9)
            print(f"  prediction of {len(rows):,} rows on {threads}: {ours:.2f} s, with {files:.2f} s for files, "
                  f"against {theirs:.2f} s: {theirs / ours:.2f} times, or {theirs / (ours - files):.2f} without them")

    def against_xgboost(self) -> None:
        booster = self.import_booster(200, 6)
        rows = self.draw_rows(50_000)
        matrix = xgboost.DMatrix(rows)
        found = []

        def peer_on(threads: int) -> Callable[[], None]:
            def call() -> None:
                booster.set_param("nthread", threads)
                found.append(booster.predict(matrix, pred_contribs=True))
            return call

        one, two, peer_one, peer_two = least_seconds(self.command("explain", 1), self.command("explain", 2),
                                                     peer_on(1), peer_on(2))
        for threads, ours, theirs in (1, one, peer_one), (2, two, peer_two):
            print(f"  contributions of {len(rows):,} rows on {threads}: {ours:.2f} s against {theirs:.1f} s, "
                  f"{theirs / ours:.1f} times")
        print(f"  the values differ by {self.gap_to(found[0])}")
        self.compare_threads(200_000)

    def against_shap(self) -> None:
        forest = RandomForestRegressor(10, random_state=0).fit(self.inputs, self.answers)
        runpy.run_path(str(CONVERTER))["save"](forest, self.model_file)
        self.import_model()
        depth = max(tree.get_depth() for tree in forest.estimators_)
        print(f"shap {shap.__version__}, 10 unlimited trees, the deepest of depth {depth}; shap has one thread")
        rows = self.draw_rows(2_048)
        explainer = shap.TreeExplainer(forest)
        found = []
        one, theirs = least_seconds(self.command("explain", 1),
                                    lambda: found.append(explainer.shap_values(rows, check_additivity=False)))
        print(f"  contributions of {len(rows):,} rows on 1: {one:.2f} s against {theirs:.1f} s, "
              f"{theirs / one:.1f} times")
        print(f"  the values differ by {self.gap_to(found[0])}")
        self.compare_threads(20_000)


def main() -> None:
    table = pd.read_csv(sys.argv[2]).select_dtypes("number").dropna()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), table, sys.argv[3])
        bench.predictions_against_xgboost()
        bench.against_xgboost()
        bench.against_shap()


if __name__ == "__main__":
    main()
