"""The indt program, which has the window and paints the pictures."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile

from . import _engine

PAINTED_FORMATS = "svg", "png", "pdf", "report"
HOW_TO_GET_IT = ("The program indt is not on the PATH. Build it with app/run in a checkout of indt, and then install "
                 "it or name it in the environment variable INDT_PROGRAM.")


def find() -> str | None:
    return shutil.which(os.environ.get("INDT_PROGRAM", "indt"))


def paint(core: _engine.Model, path: str, format: str, tree: int | None) -> list[str]:
    """Returns the program's notes."""
    program = find()
    if program is None:
        raise ValueError(f"The format {format!r} is painted by the program. {HOW_TO_GET_IT}")
    if not core.has_data:
        raise ValueError(f"The format {format!r} needs the rows, and this model was pickled or saved without them.")
    with tempfile.TemporaryDirectory() as folder:
        run = os.path.join(folder, "model.indt")
        core.save(os.fsencode(run))
        which = [] if tree is None else ["--tree", str(tree + 1)]
        done = subprocess.run([program, "export", run, "--format", format, "-o", os.path.abspath(path), *which],
                              capture_output=True, encoding="utf-8", errors="replace")
    lines = [line.removeprefix("indt: ") for line in done.stderr.splitlines()]
    if done.returncode != 0:
        raise ValueError(" ".join(lines))
    return lines


# Saving replaces the file, which then no longer is the one that the second link names.
WINDOW_SCRIPT = """
trap 'cd "$1" && if [ model.indt -ef .shown ]; then rm model.indt; fi && rm .shown && rmdir "$1" 2>/dev/null' EXIT
trap exit TERM HUP INT
"$0" "$1/model.indt"
"""


def open_window(program: str, core: _engine.Model) -> subprocess.Popen[bytes]:
    """The model goes through a private folder.

    A shell removes that after the window has closed, even if Python has ended, unless the user saved anything there.
    """
    folder = tempfile.mkdtemp(prefix="indt-")
    run = os.path.join(folder, "model.indt")
    try:
        core.save(os.fsencode(run))
        os.link(run, os.path.join(folder, ".shown"))
    except BaseException:
        shutil.rmtree(folder)
        raise
    return subprocess.Popen(["/bin/sh", "-c", WINDOW_SCRIPT, program, folder], stdin=subprocess.DEVNULL,
                            stdout=subprocess.DEVNULL, start_new_session=True)
