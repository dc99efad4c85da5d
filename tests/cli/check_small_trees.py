"""Checks a small tree from outside the program: check_small_trees.py INDT scores|sql|report|pins"""

import csv
import datetime
import io
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = os.path.abspath(sys.argv[1])
QUICK = ["--effort", 0.02, "--taught-rows", 0]


def output_of(*words):
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def indt(*words):
    return output_of(PROGRAM, *words)


def refusal_of(*words):
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done
    return done.stderr


def write_csv(path, header, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def predictions_for(path):
    return list(csv.DictReader(io.StringIO(indt("predict", "run.indt", path, "--probabilities"))))


def weighted_rows(seed, classes):
    generator = random.Random(seed)
    rows = []
    for _ in range(500):
        x, z = generator.gauss(0, 1), generator.gauss(0, 1)
        level = min(max(int(x + z / 2 + generator.gauss(1, 1)), 0), len(classes) - 1)
        rows.append([x, z, generator.uniform(0.1, 3), classes[level]])
    return rows


def check_scores():
    """The AUC, log loss and cost, with weights and ties, against scikit-learn."""
    import numpy
    from sklearn.metrics import accuracy_score, log_loss, roc_auc_score
    for classes in ["a", "b"], ["a", "b", "c"]:
        write_csv("train.csv", ["x", "z", "w", "y"], weighted_rows(1, classes))
        rows = weighted_rows(2, classes)
        write_csv("test.csv", ["x", "z", "w", "y"], rows)
        weights, truth = numpy.array([row[2] for row in rows]), numpy.array([row[3] for row in rows])
        for command in [["train", "--vote", "soft", "--depth", 2],
                        ["induce", *QUICK, "--max-leaves", 6, "--cost", "b=3"]]:
            indt(command[0], "train.csv", "--weights", "w", *command[1:], "-o", "run.indt")
            scores = json.loads(indt("score", "run.indt", "test.csv", "--json"))
            answers = predictions_for("test.csv")
            said = numpy.array([answer["prediction"] for answer in answers])
            shares = numpy.array([[float(answer[name]) for name in classes] for answer in answers])
            areas = [roc_auc_score(truth == name, shares[:, at], sample_weight=weights)
                     for at, name in enumerate(classes)]
            expected = {"score": accuracy_score(truth, said, sample_weight=weights), "auc": numpy.mean(areas),
                        "log_loss": log_loss(truth, shares / shares.sum(axis=1, keepdims=True), sample_weight=weights)}
            if command[0] == "induce":
                expected["cost"] = numpy.average((said != truth) * numpy.where(truth == "b", 3, 1), weights=weights)
            for key, value in expected.items():
                assert abs(scores[key] - value) < 1e-6, (command, key, scores[key], value)

    costs = ["--cost", "b=3", "--cost", "c=2"]
    report = json.loads(indt("evaluate", "train.csv", "--weights", "w", *QUICK, *costs, "--json"))
    own = report["sets"][0]
    assert report["auc"] == own["induced"]["auc"] > own["constant"]["auc"] == 0.5
    assert abs(own["cost_lead"]["mean"] - (own["cart"]["cost"] - own["cost"])) < 1e-12


HEADER = ["it's", 'say "when"', "at", "code", "paid", "amount; --", "b", "y"]
TYPES = ["TEXT", "TEXT", "TEXT", "INTEGER", "BOOLEAN", "REAL", "REAL", "TEXT"]
KINDS = ["O'Neil", 'a "b"', "x'); DROP TABLE t; --", "年", "plain", "Plain", "last"]


def awkward_rows(seed, count):
    generator = random.Random(seed)

    def maybe(value):
        return None if generator.random() < 0.08 else value

    rows = []
    for _ in range(count):
        kind, code = maybe(generator.choice(KINDS)), maybe(generator.randrange(1, 7))
        paid = maybe(generator.random() < 0.5)
        day = maybe(datetime.date(2024, 1, 1) + datetime.timedelta(generator.randrange(60)))
        moment = maybe(datetime.datetime(2024, 3, 1) + datetime.timedelta(seconds=generator.randrange(40)))
        amount, b = maybe(round(generator.gauss(0, 9), 1)), generator.choice([-999, *range(-20, 20)])
        signs = [kind in KINDS[:3] or kind is None, day is None or day.month == 1, code in (2, 5), paid is True,
                 moment is not None and moment.second < 20, amount is None or b == -999 or amount + 0.5 * b > 0]
        rows.append([kind, day, moment, code, paid, amount, b, ["no", "it's so", "prediction"][sum(signs) // 2 % 3]])
    return rows


def answers_by_sql(rows, *options, spell=str):
    indt("export", "run.indt", "--format", "sql", "--table-name", 'my "rows"', *options, "-o", "tree.sql")
    database = sqlite3.connect(":memory:")
    columns = ", ".join('"{}" {}'.format(name.replace('"', '""'), kind) for name, kind in zip(HEADER, TYPES))
    database.execute(f'CREATE TABLE "my ""rows""" ({columns})')
    cells = [[spell(cell) if isinstance(cell, datetime.date) else cell for cell in row] for row in rows]
    database.executemany(f'INSERT INTO "my ""rows""" VALUES ({", ".join("?" * len(HEADER))})', cells)
    found = database.execute(Path("tree.sql").read_text(encoding="utf-8"))
    return [column[0] for column in found.description[len(HEADER):]], [list(row[len(HEADER):]) for row in found]


def check_sql():
    write_csv("train.csv", HEADER, awkward_rows(1, 1500))
    rows = awkward_rows(2, 1500)
    for row, kind in zip(rows, 20 * ["never seen", "", " plain ", "NA", "PLAIN"]):
        row[0], row[3] = kind, 99
    write_csv("test.csv", HEADER, rows)
    reading = ["--categorical", "code", "--missing", "NA,-999", "--split", "random"]
    tested = ""
    for command, *options in [["induce", *QUICK, "--max-leaves", 60], ["induce", *QUICK, "--max-leaves", 40, "--pairs"],
                              ["induce", *QUICK, "--max-leaves", 1], ["train", "--trees", 1, "--depth", 0],
                              ["train", "--trees", 1, "--pca", "--ignore", '"say ""when""",at']]:
        indt(command, "train.csv", *reading, *options, "-o", "run.indt")
        expected = predictions_for("test.csv")
        names, actual = answers_by_sql(rows)
        assert names == list(expected[0]), names
        assert answers_by_sql(rows, spell=lambda time: time.isoformat())[1] == actual
        for row, ours, theirs in zip(rows, expected, actual, strict=True):
            answer, *shares = ours.values()
            assert theirs[0] == answer, (options, row)
            assert all(abs(float(a) - b) < 1e-15 for a, b in zip(shares, theirs[1:])), (options, row)
        tested += Path("tree.sql").read_text(encoding="utf-8")
    for part in ["'O''Neil'", "< '2024-02-01'", "< '2024-03-01 00:00:20'", "NULLIF", " * NULLIF", "LOWER", "IS NULL",
                 't."code" ']:
        assert part in tested, part

    indt("train", "train.csv", *reading, "--target", "amount; --", "-o", "run.indt")
    assert "--tree" in refusal_of("export", "run.indt", "--format", "sql", "-o", "tree.sql")
    assert answers_by_sql(rows, "--tree", 2)[0] == ["prediction"]
    indt("summarize", "run.indt", *QUICK, "--max-leaves", 10, "-o", "small.indt")
    os.replace("small.indt", "run.indt")
    expected = [float(line) for line in indt("predict", "run.indt", "test.csv").splitlines()[1:]]
    assert all(abs(a - b) < 1e-12 for a, (b,) in zip(expected, answers_by_sql(rows)[1], strict=True))


def text_of_report():
    indt("export", "run.indt", "--format", "report", "-o", "report.pdf")
    pages = int(re.search(r"Pages:\s+(\d+)", output_of("pdfinfo", "report.pdf")).group(1))
    return pages, " ".join(output_of("pdftotext", "-layout", "report.pdf", "-").split())


def check_report():
    generator = random.Random(3)
    rows = [[f"person{number}", generator.choice(["<b>new</b>", "<b>old</b>"]), generator.randrange(1000)]
            for number in range(2000)]
    for row in rows:
        row.append("yes" if generator.random() < (0.4 if "old" in row[1] else 0.05) else "no")
    os.mkdir("secret folder")
    write_csv("secret folder/churn.csv", ["name", "plan", "noise", "left"], rows)
    found = json.loads(indt("induce", "secret folder/churn.csv", *QUICK, "--cost", "yes=5", "--json", "-o", "run.indt"))
    pages, text = text_of_report()
    assert pages == 1 and found["leaves"] == 2 and "person" not in text and "secret" not in text
    for part in ["plan is <b>", "CART", "constant answer", f"{found['auc']:.3f}", f"{found['cost']:.3f}", "above 16.7%",
                 "95% interval", "within the training rows chose 2 leaves", "indt induce churn.csv"]:
        assert part in text, (part, text)
    risky, safe = (list(map(float, rates)) for rates in re.findall(r"([\d.]+)% ([\d.]+)% to ([\d.]+)%", text))
    assert risky[1] < 40 < risky[2] and safe[1] < 5 < safe[2] and risky[1] < risky[0] < risky[2]

    indt("induce", "secret folder/churn.csv", *QUICK, "--max-leaves", 150, "--min-leaf", 2, "-o", "run.indt")
    pages, text = text_of_report()
    assert pages == 2 and "more segments have no room" in text and "To repeat it" in text
    indt("train", "secret folder/churn.csv", "-o", "run.indt")
    assert "indt summarize" in refusal_of("export", "run.indt", "--format", "report", "-o", "report.pdf")


def check_pins():
    """The pins are tests that no search would choose, and the leaves' sizes are counted here."""
    generator = random.Random(4)
    rows = [[generator.uniform(18, 80), generator.choice(["basic", "plus", "a|b"]), generator.random()]
            for _ in range(900)]
    write_csv("churn.csv", ["age", "plan", "use", "left"], [[*row, "yes" if row[2] < 0.3 else "no"] for row in rows])
    pins = ["--pin", "1:age<=30.123", "--pin", r"3:plan=basic|a\|b", "--pin", "2:leaf"]
    found = json.loads(indt("induce", "churn.csv", *QUICK, "--test-fraction", 0, *pins, "--json", "-o", "run.indt"))
    assert found["pinned"] == [1, 2, 3] and found["leaves"] == 5, found
    for (age, _, use), answer in zip(rows, predictions_for("churn.csv"), strict=True):
        assert answer["prediction"] == ("yes" if age > 30.123 and use < 0.3 else "no")
    indt("export", "run.indt", "--format", "rules", "-o", "rules.txt")
    rules = Path("rules.txt").read_text(encoding="utf-8")
    assert "age ≤ 30.123" in rules and "a|b" in rules, rules
    assert json.loads(indt("induce", "run.indt", *QUICK, "--json"))["pinned"] == [1, 2, 3]
    young = sum(age <= 19 for age, _, _ in rows)
    assert f"leaves {young} training rows on its yes side" in refusal_of(
        "induce", "churn.csv", "--test-fraction", 0, "--min-leaf", 100, "--pin", "1:age<=19")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    {"scores": check_scores, "sql": check_sql, "report": check_report, "pins": check_pins}[sys.argv[2]]()
