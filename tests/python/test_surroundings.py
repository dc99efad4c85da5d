"""Threads, Ctrl-C, progress, the window and the notebook."""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import indt
from support import ROOT, command, customers

X, VALUE, LABEL = customers()


def test_no_qt_is_loaded():
    script = "import indt; indt.ForestRegressor().fit([[1], [2]], [1, 2]); print(open('/proc/self/maps').read())"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "_engine" in loaded and "libQt" not in loaded


def test_the_examples_of_the_manual_run(monkeypatch, capsys):
    monkeypatch.setenv("INDT_PROGRAM", "absent")
    names = {}
    for page in "resources/docs/python.md", "README.md":
        for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
            exec(example, names)
    assert names["decoded"].exact_nodes > 0
    assert "if worst" in capsys.readouterr().out


def test_the_version_is_the_programs():
    assert command("--version").split() == ["indt", indt.__version__]


@pytest.mark.parametrize("endless", [
    lambda progress: indt.SmallTreeRegressor(200, effort=1000, min_leaf=1, progress=progress).fit(X, VALUE),
    lambda progress: indt.ForestRegressor(50).fit(X, VALUE).fit_networks(recipe="paper", epochs=10**6,
                                                                         progress=progress)])
def test_another_thread_runs_during_a_job_and_ctrl_c_ends_it(endless):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    under_way = threading.Event()

    def interrupt():
        under_way.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        endless(lambda phase, fraction: under_way.set())


def test_progress_is_shown_only_on_request(capsys):
    indt.ForestRegressor().fit(X, VALUE)
    assert capsys.readouterr().err == ""
    indt.ForestRegressor(progress=True).fit(X, VALUE)
    assert "%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        indt.ForestRegressor(progress=lambda phase, fraction: 1 / 0).fit(X, VALUE)


def test_damaged_files_and_pickles_raise():
    model = indt.ForestRegressor().fit(X, VALUE)
    model.save("model.indt")
    Path("cut.indt").write_bytes(Path("model.indt").read_bytes()[:-9])
    for call, message in [(lambda: indt.open("cut.indt"), "cut short"), (lambda: indt.open("\udcff"), "no such file"),
                          (lambda: model.save("absent/model.indt"), "absent"),
                          (lambda: model.export("x", "pmml"), "one of json"),
                          (lambda: model.export("x", "weights"), "fit_networks"),
                          (lambda: pickle.loads(pickle.dumps(model).replace(b"income", b"outgos")), "checksum")]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("saves", [False, True])
def test_show_returns_while_the_program_runs_and_leaves_only_what_was_saved(saves, monkeypatch, tmp_path):
    Path("window").write_text('#!/bin/sh\nuntil [ -e closed ]; do sleep 0.1; done')
    os.chmod("window", 0o700)
    monkeypatch.setenv("INDT_PROGRAM", os.path.abspath("window"))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    model = indt.SmallTreeClassifier(4).fit(X, LABEL)
    window = indt.show(model)
    (shown,) = tmp_path.glob("indt-*/model.indt")
    assert indt.open(shown).rules() == model.rules()
    assert window.poll() is None
    if saves:
        model.save(shown)
    Path("closed").touch()
    window.wait()
    assert (shown.exists(), shown.parent.exists()) == (saves, saves)


def test_without_the_program_show_prints_the_rules(monkeypatch, capsys):
    model = indt.SmallTreeClassifier(4).fit(X, LABEL)
    model.export("report.pdf", "report")
    assert Path("report.pdf").read_bytes().startswith(b"%PDF")
    monkeypatch.setenv("INDT_PROGRAM", "absent")
    assert indt.show(model) is None
    printed = capsys.readouterr().out
    assert "app/run" in printed and model.rules() in printed
    with pytest.raises(ValueError, match="painted by the program"):
        model.export("tree.png", "png")


def test_a_small_tree_draws_itself_and_names_stay_text():
    tree = indt.SmallTreeClassifier(6).fit(X.rename(columns={"age": "<b>age & \x01"}), LABEL)
    picture = ElementTree.fromstring(tree._repr_mimebundle_()["image/svg+xml"])
    assert any((text or "").startswith("<b>age &") for text in picture.itertext())
    boxes = np.array([[float(box.get(key)) for key in ("y", "x", "width")]
                      for box in picture.iterfind(".//{*}g/{*}rect")])
    assert len(boxes) == 2 * tree.rules().count("\nif ") - 1
    boxes = boxes[np.lexsort(boxes.T[::-1])]
    assert all(next_box[0] > y or next_box[1] > x + width for (y, x, width), next_box in zip(boxes, boxes[1:]))
    assert "image/svg+xml" not in indt.SmallTreeClassifier()._repr_mimebundle_()
    assert indt.ForestClassifier().fit(X, LABEL)._repr_svg_() is None
