"""Reads workbooks that openpyxl and XlsxWriter wrote, and holds each cell to what went in: check_workbooks.py INDT"""

import csv
import datetime
import io
import json
import os
import subprocess
import sys
import tempfile
from typing import Any

import openpyxl
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

PROGRAM = os.path.abspath(sys.argv[1])
START = datetime.datetime(2023, 12, 20)
NAMES = ["day", "stamp", "clock", "share", "amount", "flag", "word", "y"]
FORMATS = ["dd/mm/yyyy", "m/d/yy h:mm", "h:mm", "0%", "#,##0", "General", "General", "General"]
# The amounts would leave the decimal mark in doubt in a text file.
ROWS: list[list[Any]] = [
    [(START + datetime.timedelta(n * 7 % 30)).date(), START + datetime.timedelta(hours=n * 11 % 30, seconds=1),
     datetime.time(n % 24, 30), n % 2, 414 if n % 3 else 1.242, n % 4 == 0, ["# é", "<b>", "a\nb"][n % 3], "pq"[n % 2]]
    for n in range(30)]
EXPECTED = [NAMES] + [[str(cell).upper() if isinstance(cell, bool) else str(cell) for cell in row] for row in ROWS]


def indt(*words: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([PROGRAM, *words], capture_output=True, encoding="utf-8")


def cells_of(path: str) -> list[list[str]]:
    """As they are read for training, and again for predicting."""
    trained = indt("train", path, "-o", "run.indt")
    assert trained.returncode == 0, trained.stderr
    return [row[:-1] for row in csv.reader(io.StringIO(indt("predict", "run.indt", path, "--with-input").stdout))]


def write_with_openpyxl(path: str, from_1904: bool) -> None:
    book = openpyxl.Workbook()
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    book.active.append(["About these rows"])
    hidden = book.create_sheet("Lookup")
    hidden.sheet_state = "hidden"
    for code in 1, 2:
        hidden.append([code, "code"])
    sheet = book.create_sheet("Rows")
    sheet["B2"] = "A title"
    for row, cells in enumerate([NAMES] + ROWS, 4):
        for column, (cell, form) in enumerate(zip(cells, FORMATS), 2):
            sheet.cell(row, column, cell).number_format = form
    book.save(path)


def write_with_xlsxwriter(path: str, results: bool) -> None:
    """Its texts are shared, and the amounts and words are formulas."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, NAMES)
        for row, cells in enumerate(ROWS, 1):
            for column, (cell, form) in enumerate(zip(cells, FORMATS)):
                if NAMES[column] in ("amount", "word"):
                    sheet.write_formula(row, column, "=OTHER()", None, cell if results else 0)
                else:
                    sheet.write(row, column, cell, book.add_format({"num_format": form}))


def check_cells() -> None:
    for from_1904 in False, True:
        write_with_openpyxl("book.xlsx", from_1904)
        assert cells_of("book.xlsx") == EXPECTED, cells_of("book.xlsx")
    report = json.loads(indt("inspect", "book.xlsx", "--json").stdout)
    assert (report["format"], report["sheet"]) == ("xlsx", "Rows"), report
    assert [column.get("unit") for column in report["columns"][:4]] == ["date", "timestamp", "time", None], report
    write_with_xlsxwriter("book.xlsx", True)
    assert cells_of("book.xlsx") == EXPECTED, cells_of("book.xlsx")


def check_formulas_without_values() -> None:
    write_with_xlsxwriter("book.xlsx", False)
    assert "cell E2" in indt("inspect", "book.xlsx").stderr
    book = openpyxl.Workbook()
    for row in ["x", "y"], [1, "a"], ["=A2+1", "b"]:
        book.active.append(row)
    book.save("book.xlsx")
    assert "cell A3" in indt("inspect", "book.xlsx").stderr


def check_merged_cells_and_percentages() -> None:
    with open("shares.csv", "w") as file:
        file.write("region,share,y\n" + "north,10%,low\nnorth,60%,high\n" * 5)
    indt("train", "shares.csv", "--test-fraction", "0", "--max-features", "all", "-o", "run.indt")
    book = openpyxl.Workbook()
    for row in ["region", "share"], ["north", 0.1], [None, 0.6]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active["B2"].number_format = book.active["B3"].number_format = "0%"
    book.save("book.xlsx")
    answers = indt("predict", "run.indt", "book.xlsx", "--with-input").stdout
    assert answers == "region,share,prediction\nnorth,0.1,low\nnorth,0.6,high\n", answers


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    check_cells()
    check_formulas_without_values()
    check_merged_cells_and_percentages()
