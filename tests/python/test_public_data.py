"""The pipelines again, on real files and rows that neither the pipeline nor the import saw."""

import os
from pathlib import Path

import pandas as pd
import pytest

import indt
from pipelines import MODELS, STEPS, assert_alike, pipeline_of

FOLDER = Path(os.environ.get("INDT_PUBLIC_DATA", "")) / "data" / "tabular"


@pytest.mark.skipif(not FOLDER.is_dir(), reason="Skipped: the public data sets are not there.")
@pytest.mark.parametrize("name", ["credit_approval", "sick", "bank_marketing"])
@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("model", MODELS)
def test_pipelines_answer_alike(name, steps, model):
    X = pd.read_csv(FOLDER / f"{name}.csv").sample(frac=1, random_state=0)
    y = pd.Series(pd.factorize(X.pop(X.columns[-1]))[0])
    numbers = list(X.select_dtypes("number"))
    seen = min(len(X) // 2, 3_000)
    pipeline = pipeline_of(steps, model, numbers, [column for column in X if column not in numbers])
    pipeline.fit(X[:seen], y[:seen])
    assert_alike(indt.from_model(pipeline, X[:seen], y[:seen]), pipeline, X[seen:])
