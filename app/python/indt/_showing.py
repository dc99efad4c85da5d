"""A model in the window."""

from __future__ import annotations

import os
import subprocess

from . import _program
from ._model import Model
from ._networks import FittedNetworks

MOST_PRINTED_LINES = 200


def show(model: Model | FittedNetworks) -> subprocess.Popen[bytes] | None:
    """Opens the window on the model, and returns its process at once.

    Where no window can open, this says why, prints the model's rules, and returns None.
    """
    if isinstance(model, FittedNetworks):
        model = model.reconstruction
    if not isinstance(model, Model):
        raise ValueError(f"A {type(model).__name__} is no model of indt's. Show indt.from_model(model, X, y).")
    program = _program.find()
    if program is None:
        print(_program.HOW_TO_GET_IT)
    elif not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        print("There is no display here. Save the model, and open that file with indt on a desktop.")
    elif not model.has_data:
        print("The window shows a model with its rows, and this one was pickled or saved without them.")
    else:
        return _program.open_window(program, model._fitted())
    lines = model.rules().splitlines()
    print("\n".join(["", *lines[:MOST_PRINTED_LINES]]))
    if len(lines) > MOST_PRINTED_LINES:
        print(f"… and {len(lines) - MOST_PRINTED_LINES:,} more lines, which model.rules() has.")
    return None
