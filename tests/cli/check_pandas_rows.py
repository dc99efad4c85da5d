"""Checks that the Python export answers pandas' rows as indt predict answers the file: check_pandas_rows.py INDT"""

import csv
import datetime
import os
import random
import runpy
import subprocess
import sys
import tempfile

import pandas

PROGRAM = os.path.abspath(sys.argv[1])
START = datetime.datetime(2023, 12, 20)

# How each kind of column writes the numbers 0 to 29, and the options that it needs.
KINDS = {
    "grade": (lambda n: str(n % 4), ["--categorical", "grade"]),
    "flag": (lambda n: ["FALSE", "TRUE"][n % 2], []),
    "code": (lambda n: f"{n % 6:03}", []),
    "sensor": (lambda n: "-200" if n % 5 == 0 else "?" if n == 7 else str(n), ["--missing=-200,?"]),
    "formula": (lambda n: "#DIV/0!" if n % 5 == 0 else str(n), []),
    "share": (lambda n: f"{n * 3.5}%", []),
    "dollars": (lambda n: f"(${n * 90.5:,.2f})" if n % 3 == 0 else f"${n * 90.5:,.2f}", []),
    "euros": (lambda n: f"{n}.{n:03},5 €" if n else "7 €", []),
    "day": (lambda n: f"{START + datetime.timedelta(n):%d/%m/%Y}", []),
    "named": (lambda n: f"{START + datetime.timedelta(n):%b %d, %Y}", []),
    "month": (lambda n: f"{2020 + n // 12}-{n % 12 + 1:02}", []),
    "stamp": (lambda n: f"{START + datetime.timedelta(hours=n):%Y-%m-%dT%H:%M:%S}.5+0{n % 3}:00", []),
    "clock": (lambda n: f"{START + datetime.timedelta(minutes=47 * n):%I:%M %p}", []),
    "lakh": (lambda n: f"{n + 1},{n:02},000", []),
    "swiss": (lambda n: f"{n + 1}’250.50", []),
    "area": (lambda n: f"{n}.5 sq ft", []),
    "age": (lambda n: "1 year" if n == 1 else f"{n} years", []),
    "endless": (lambda n: {0: "-inf", 29: "inf"}.get(n, str(n)), []),
    "french": (lambda n: f"{n % 9 + 1} {['mars', 'juin', 'juillet', 'août', 'déc.'][n % 5]} 2019", []),
    "short": (lambda n: f"{['Jan', 'Aug', 'Dec'][n % 3]}-{15 + n // 3}", []),
    "quarter": (lambda n: f"{2015 + n // 4}Q{n % 4 + 1}", []),
    "week": (lambda n: f"2019-W{n + 1:02}", []),
    "sas": (lambda n: f"{START + datetime.timedelta(hours=7 * n):%d%b%Y:%H:%M:%S}".upper(), []),
    "# marked": (lambda n: str(n), []),
    "renamed": (lambda n: str(n), ["--rename", "renamed=size"]),
}
PARSED = {
    "day": lambda column: pandas.to_datetime(column, dayfirst=True),
    "stamp": lambda column: pandas.to_datetime(column, utc=True),
    "clock": lambda column: pandas.to_datetime(column).map(lambda t: None if pandas.isna(t) else t.time()),
}


def indt(*words):
    return subprocess.run([PROGRAM, *words], check=True, capture_output=True, encoding="utf-8").stdout


def write_file(name, spell):
    generator = random.Random(1)
    with open("data.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([name, "answer"])
        for row in range(200):
            number = generator.randrange(30)
            writer.writerow(["", "none"] if row % 11 == 5 else [spell(number), f"class {number * 7 % 12}"])


def check(name, frames, options):
    indt("train", "data.csv", "--trees", "1", "--depth", "0", *options, "-o", "run.indt")
    indt("export", "run.indt", "--format", "python", "-o", "model.py")
    predict = runpy.run_path("model.py")["predict"]
    expected = indt("predict", "run.indt", "data.csv").splitlines()[1:]
    assert len(set(expected)) > 2, name
    for frame in frames:
        assert [predict(row) for _, row in frame.iterrows()] == expected, name
        assert [predict(row) for row in frame.to_dict("records")] == expected, name


def main():
    for name, (spell, options) in KINDS.items():
        write_file(name, spell)
        frame = pandas.read_csv("data.csv")
        frames = [frame, frame.convert_dtypes(), pandas.read_csv("data.csv", dtype=str, keep_default_na=False)]
        if name in PARSED:
            frames.append(frame.assign(**{name: PARSED[name](frame[name])}))
        check(name, frames, options)
        if name in PARSED:
            check(name, [frame], ["--target", name, "--task", "regression"])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
