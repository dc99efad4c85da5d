"""Columns of every type, in training and in new rows."""

import datetime
import decimal
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import indt
from support import command, customers, needs, run

X, VALUE, LABEL = customers()
STEPS = np.arange(60) * 7 % 30
START = pd.Timestamp("2024-03-01")


@pytest.mark.parametrize("column, test", [
    (pd.Series(STEPS, dtype="uint8"), "x ≤ 14"),
    (pd.Series(STEPS, dtype="Int64").where(STEPS != 29), "x ≤ 14"),
    (pd.Series([decimal.Decimal(int(step)) for step in STEPS]), "x ≤ 14"),
    (pd.Series([f"${step}.00" for step in STEPS]).where(STEPS != 29, "?"), "x ≤ 14"),
    (pd.Series(START + pd.to_timedelta(STEPS, unit="D")).where(STEPS != 29), "x ≤ 2024-03-15"),
    (pd.Series([datetime.date(2024, 3, 1 + step) for step in STEPS]), "x ≤ 2024-03-15"),
    (pd.Series((START + pd.to_timedelta(STEPS, unit="h")).tz_localize("Asia/Tokyo")), "x ≤ 2024-03-01 05:"),
    (pd.Series(pd.to_timedelta(STEPS, unit="s")), "x ≤ 14"),
    (pd.Series(STEPS < 15, dtype="boolean").where(STEPS != 29), "x is True"),
    (pd.Series(np.where(STEPS < 15, "early", "late"), dtype="string").where(STEPS != 29), "x is late"),
    (pd.Series(pd.Categorical(np.where(STEPS < 15, "NA", "EU"), ["unused", "NA", "EU"])), "x is (NA|EU)"),
    (pd.Series(pd.Categorical(np.where(STEPS < 15, 5, 7))), "x is [57]"),
], ids=lambda value: str(getattr(value, "dtype", "")))
def test_a_column_is_tested_in_its_own_terms(column, test):
    frame = pd.DataFrame({"x": column})
    tree = indt.SmallTreeClassifier(2).fit(frame, STEPS < 15)
    assert pd.Series(tree.rules()).str.findall(test)[0], tree.rules()
    assert list(tree.predict(frame)) == list(STEPS < 15)


def test_columns_are_found_by_name_or_else_by_order():
    model = indt.ForestRegressor().fit(X, VALUE)
    expected = model.predict(X)
    for form in X.iloc[:, ::-1].assign(extra=1), X.to_numpy(), X.to_numpy().tolist(), X.astype({"plan": "category"}):
        assert np.array_equal(model.predict(form), expected)
    with pytest.raises(ValueError, match='the column "income" is missing'):
        model.predict(X.drop(columns="income"))


def test_truth_values_may_come_back_as_numbers():
    numbers = X[["age", "member"]]
    model = indt.ForestRegressor().fit(numbers, VALUE)
    assert np.array_equal(model.predict(numbers.to_numpy(float)), model.predict(numbers))


def test_polars_gives_the_same_model():
    frame = needs("polars").DataFrame({name: [None if pd.isna(cell) else cell for cell in X[name]] for name in X})
    assert indt.ForestRegressor().fit(frame, VALUE).rules() == indt.ForestRegressor().fit(X, VALUE).rules()


def test_a_matrix_keeps_a_column_that_counts_up():
    matrix = np.column_stack([np.arange(100), np.zeros(100), np.ones(100)])
    assert indt.SmallTreeClassifier(2).fit(matrix, matrix[:, 0] > 60).score(matrix, matrix[:, 0] > 60) == 1


def test_the_model_does_not_share_the_frames_memory():
    frame = X[["age", "income"]].astype(float)
    model = indt.SmallTreeRegressor(4).fit(frame, VALUE)
    rules = model.rules()
    frame.iloc[:, :] = 0
    assert model.rules() == rules


@pytest.mark.parametrize("form", ["matrix", "pandas.DataFrame(matrix, copy=False)"])
def test_the_cells_are_copied_once(form):
    script = f"""
import indt, numpy, pandas
def peak():
    return 1024 * int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
matrix = numpy.random.default_rng(0).random((100_000, 100))
before = peak()
indt.ForestRegressor(1, depth=1, n_jobs=1).fit({form}, matrix[:, 0])
print((peak() - before) / matrix.nbytes)
"""
    copies = float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert 0.5 < copies < 1.6  # growth adds two bytes for each cell


def test_an_unseen_category_is_noted_by_its_row():
    model = indt.ForestRegressor().fit(X, VALUE)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        model.predict(X)
    with pytest.warns(indt.Note, match='X, row 2, column "city": "Rome" was not seen') as notes:
        model.predict(X[:4].assign(city=["Oslo", "Lima", "Rome", "Pune"]))
    assert notes[0].filename == __file__


@pytest.mark.parametrize("change, message", [
    (lambda frame: frame.assign(age=frame["age"].astype(object).where(frame.index != 7, "old")),
     'X, row 7, column "age": "old" is not a number'),
    (lambda frame: frame.assign(age=[[1]] * len(frame)), "column 'age'.*must be a string, a number"),
    (lambda frame: frame.assign(age=frame["age"] * 1j), "Complex"),
    (lambda frame: frame.rename(columns={"city": "age"}), "two columns named 'age'"),
    (lambda frame: frame[:0], "0 sample"),
])
def test_bad_cells_are_refused_in_training_and_later(change, message):
    with pytest.raises(ValueError, match=message):
        indt.ForestRegressor().fit(change(X), VALUE)
    with pytest.raises(ValueError, match=message):
        indt.ForestRegressor().fit(X, VALUE).predict(change(X))


def test_numbers_are_not_taken_for_dates():
    dates = pd.DataFrame({"x": START + pd.to_timedelta(STEPS, unit="D")})
    with pytest.raises(ValueError, match="training had dates"):
        indt.ForestRegressor().fit(dates, STEPS).predict(dates.astype("int64"))


def test_a_run_of_the_command_line_takes_the_frame_of_its_file():
    written = X.assign(income=X["income"].map(lambda cell: "?" if pd.isna(cell) else f"${cell:,.2f}"), value=VALUE)
    written.to_csv("data.csv", index=False)
    command("fit", "data.csv", "-o", "run.indt")
    expected = [float(line) for line in command("predict", "run.indt", "data.csv").split()[1:]]
    assert indt.open("run.indt").predict(pd.read_csv("data.csv")).tolist() == expected


@pytest.mark.parametrize("name, write", [
    ("table.pkl", pd.DataFrame.to_pickle), ("old.dta", lambda frame, name: frame.to_stata(name, write_index=False)),
    ("it's \"new\".dta", lambda frame, name: frame.to_stata(name, version=118, write_index=False))])
def test_the_two_lines_in_a_refusal_run(name, write):
    write(X[["age", "visits"]].assign(y=(LABEL == "left") * 1), name)
    lines = [line.strip() for line in run("fit", name).stderr.splitlines()[1:]]
    assert len(lines) == 2
    script = "import os; os.environ['INDT_PROGRAM'] = 'absent'\n" + "\n".join(lines)
    assert "if age" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
