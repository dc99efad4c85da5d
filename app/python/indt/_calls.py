"""What every call of the engine needs: options as text, progress, and its messages in Python's words."""

from __future__ import annotations

import contextlib
import numbers
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Union

import numpy as np
from sklearn.utils import check_random_state

from . import _engine

Array = Any  # NumPy's types differ too much between its versions to be named here
Reporter = Callable[[str, float], object]
Progress = Union[bool, Reporter]
FileName = Union[str, "os.PathLike[str]"]


class Note(UserWarning):
    """Something about the data or the model that may come as a surprise."""


def array_of(doubles: _engine.Doubles) -> Array:
    """It shares their memory."""
    return np.asarray(doubles)


def label_of(value: Any) -> str:
    """The name by which the engine knows a category or a class. It is the same for 2 and 2.0."""
    if isinstance(value, (float, np.floating)):
        return str(int(value)) if float(value).is_integer() else repr(float(value))
    return checked_text(value).strip(" \t\u00a0")


def key_of(value: Any) -> str:
    """The same for 2, 2.0 and "2.0", since a model's file has only text for a category."""
    try:
        return label_of(float(value))
    except (TypeError, ValueError):
        return label_of(value)


def checked_text(value: Any) -> str:
    """Half of a surrogate pair raises UnicodeEncodeError, which is a ValueError."""
    return str(value).encode().decode()


def tree_number(tree: Any) -> int:
    if not isinstance(tree, numbers.Integral) or abs(int(tree)) >= 2**63:
        raise ValueError(f"`tree` is {tree!r}, but must be a tree's number, from 0.")
    return int(tree)


def thread_count(n_jobs: int | None) -> int:
    """The engine takes 0 for all cores."""
    if n_jobs is None or n_jobs == -1:
        return 0
    if not isinstance(n_jobs, numbers.Integral) or n_jobs == 0:
        raise ValueError(f"`n_jobs` is {n_jobs!r}, but must be a number of threads, or None for all cores.")
    return int(n_jobs) if n_jobs > 0 else max((os.cpu_count() or 1) + 1 + n_jobs, 1)


def _option_text(name: str, value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else ""
    if name == "pin" and not np.isscalar(value):
        return "\n".join(map(str, value))
    if isinstance(value, Mapping):
        value = [f"{label_of(key)}={item}" for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join('"' + str(item).replace('"', '""') + '"' for item in value)
    return label_of(value) if name == "positive" else checked_text(value)


def options_of(arguments: Mapping[str, Any]) -> dict[str, str]:
    """Python's arguments as the command line's options. None leaves an option at its default."""
    given = dict(arguments)
    if "n_jobs" in given:
        given["threads"] = thread_count(given.pop("n_jobs"))
    if "random_state" in given:
        state = given.pop("random_state")
        given["seed"] = state if isinstance(state, numbers.Integral) else check_random_state(state).randint(2**31 - 1)
    return {name.replace("_", "-"): _option_text(name, value) for name, value in given.items() if value is not None}


@contextlib.contextmanager
def reporting(progress: Progress) -> Iterator[Reporter | None]:
    """True shows one line on standard error, which is cleared at the end. A function gets each phase and fraction."""
    if callable(progress) or not progress:
        yield progress if callable(progress) else None
        return
    width = 0

    def show(line: str) -> None:
        nonlocal width
        print("\r" + line.ljust(width), end="" if line else "\r", file=sys.stderr, flush=True)
        width = len(line)

    try:
        yield lambda phase, fraction: show(f"{phase}: {fraction:.0%}")
    finally:
        show("")


def _by_rows(text: str) -> str:
    """The engine counts a frame's rows as lines, from 1."""
    return re.sub(r"(^X,|\" on) line (\d+)", lambda found: f"{found[1]} row {int(found[2]) - 1}", text)


@contextlib.contextmanager
def errors_by_rows() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(_by_rows(str(error))) from None


def warn(notes: Iterable[str]) -> list[str]:
    """Returns the notes as they were shown."""
    shown = [_by_rows(note) for note in notes]
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for note in shown:
        warnings.warn(note, Note, stacklevel=level)
    return shown
