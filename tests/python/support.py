"""Data and helpers for the tests of the Python package."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
NUMBERS = ["age", "income", "visits"]
WORDS = ["plan", "city"]


def needs(module):
    return pytest.importorskip(module, reason=f"Skipped: {sys.executable} has no {module}.")


def run(*words):
    return subprocess.run([os.environ["INDT_PROGRAM"], *map(str, words)], capture_output=True, encoding="utf-8")


def command(*words):
    done = run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def table_from(*words):
    return pd.read_csv(io.StringIO(command(*words)), float_precision="round_trip")


def customers(rows=600, seed=0, gaps=True):
    """Every column bears on the target. Returns the columns, a number, and a class of which "left" is the rarer."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame({
        "age": random.integers(18, 80, rows),
        "income": np.round(random.lognormal(10, 0.7, rows), 2),
        "visits": random.poisson(1.2, rows).astype(float),
        "plan": random.choice(["basic", "plus", "grün", "family"], rows, p=[0.4, 0.3, 0.27, 0.03]).astype(object),
        "city": random.choice(["Oslo", "Lima", "Pune"], rows).astype(object),
        "member": random.random(rows) < 0.4})
    value = (X["age"] / 20 - np.log(X["income"]) + 1.5 * (X["visits"] == 0) + 2 * (X["plan"] == "plus")
             + (X["city"] == "Lima") + X["member"] + random.normal(0, 0.5, rows))
    for name in ["income", "visits", "plan"] if gaps else []:
        absent = random.random(rows) < 0.1
        X.loc[absent, name] = np.nan
        value += absent
    label = pd.Series(np.where(value > value.quantile(0.65), "left", "stayed"), name="outcome", dtype=object)
    return X, value.rename("value"), label
