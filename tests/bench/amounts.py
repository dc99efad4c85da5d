"""Sets the default forest beside scikit-learn's on a column with a long tail: amounts.py INDT

Both sides have ten trees of depth 5, and train and are scored on the same rows.
"""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

ROWS = 300_000
TRAINING_ROWS = 240_000
SEEDS = range(10)


def indt(*words: object) -> str:
    return subprocess.run([sys.argv[1], *map(str, words)], capture_output=True, check=True, text=True).stdout


def fit(table: pd.DataFrame, folder: Path) -> Path:
    table[:TRAINING_ROWS].to_csv(folder / "training.csv", index=False)
    indt("fit", folder / "training.csv", "--test-fraction", 0, "-o", folder / "run.indt")
    return folder / "run.indt"


def scores_of_fee(amounts: pd.DataFrame, folder: Path) -> tuple[float, float]:
    table = amounts.assign(fee=0.03 * amounts["amount"])
    table[TRAINING_ROWS:].to_csv(folder / "new.csv", index=False)
    own = json.loads(indt("score", fit(table, folder), folder / "new.csv", "--json"))["score"]
    peer = RandomForestRegressor(10, max_depth=5, random_state=0)
    peer.fit(amounts[:TRAINING_ROWS], table["fee"][:TRAINING_ROWS])
    return own, peer.score(amounts[TRAINING_ROWS:], table["fee"][TRAINING_ROWS:])


def large_rows_found(amounts: pd.DataFrame, folder: Path) -> tuple[int, int, int]:
    table = amounts.assign(large=np.where(amounts["amount"] > 100_000, "yes", "no"))
    large = amounts[table["large"] == "yes"]
    large.to_csv(folder / "new.csv", index=False)
    own = pd.read_csv(io.StringIO(indt("predict", fit(table, folder), folder / "new.csv")))["prediction"]
    peer = RandomForestClassifier(10, max_depth=5, random_state=0)
    peer.fit(amounts[:TRAINING_ROWS], table["large"][:TRAINING_ROWS])
    return (own == "yes").sum(), (peer.predict(large) == "yes").sum(), len(large)


with tempfile.TemporaryDirectory() as name:
    results = []
    for seed in SEEDS:
        drawn = pd.DataFrame({"amount": np.random.default_rng(seed).lognormal(4, 2, ROWS)})
        results.append(scores_of_fee(drawn, Path(name)) + large_rows_found(drawn, Path(name)))
    print(pd.DataFrame(results, columns=["R²", "scikit-learn's", "found", "scikit-learn's", "large rows"]))
    print("Means:", np.mean(results, axis=0).round(3))
