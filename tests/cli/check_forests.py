"""Holds a forest's held-out score to scikit-learn's. Both have ten trees of depth 5, and vote softly.

    check_forests.py INDT [DATA…]

The files, by default the samples, are plain CSV with a header and the target last.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split

SAMPLES = Path(__file__).resolve().parents[2] / "resources" / "samples"
SEEDS = range(20)


def own_score(path: Path, seed: int) -> float:
    words = [sys.argv[1], "train", str(path), "--seed", str(seed), "--vote", "soft", "--json",
             "--split", "random"]  # as the peer splits
    return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["original"]["forest_score"]


def peer_score(table: pd.DataFrame, seed: int) -> float:
    inputs, target = pd.get_dummies(table.iloc[:, :-1]), table.iloc[:, -1]
    kind = RandomForestRegressor if target.nunique() > 20 else RandomForestClassifier
    seen, unseen, seen_target, unseen_target = train_test_split(inputs, target, test_size=0.2, random_state=seed)
    return kind(10, max_depth=5, random_state=seed).fit(seen, seen_target).score(unseen, unseen_target)


for path in list(map(Path, sys.argv[2:])) or sorted(SAMPLES.glob("*.csv")):
    own = [own_score(path, seed) for seed in SEEDS]
    peer = [peer_score(pd.read_csv(path), seed) for seed in SEEDS]
    error = ((statistics.variance(own) + statistics.variance(peer)) / len(SEEDS)) ** 0.5  # the splits differ
    print(f"{path.name}: {statistics.mean(own):.3f}, and scikit-learn {statistics.mean(peer):.3f} ± {error:.3f}")
    assert statistics.mean(own) > statistics.mean(peer) - 3 * error
