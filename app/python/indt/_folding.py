"""Measures how each of a model's inputs follows from its column, so that the engine can test the column itself.

No step's arithmetic is repeated here. A category is sent through the steps, and a threshold is traced back through them
by bisection. So the result is exact to the last bit, whatever the steps round.
"""

from __future__ import annotations

import dataclasses
import math
from typing import Any

import numpy as np
import pandas as pd

from . import _engine
from ._calls import Array, label_of
from ._columns import Kind, factorized, kind_of, numbers_of
from ._libraries import key_of
from ._probing import Prober, float_type, missing_cell
from ._tracing import Lane

MOST_TRIED_VALUES = 2_000
FARTHEST = 1e30  # which single precision still holds


@dataclasses.dataclass
class Source:
    """A column of X, and the tested inputs that follow from it."""

    position: int
    name: str
    rank: int
    """Its position among the columns that are used."""
    lanes: dict[int, Lane]

    def refusal(self, reason: str) -> ValueError:
        return ValueError(f"The column {self.name!r} cannot be followed to the model: {reason}. Give the model alone, "
                          "with the columns as they reach it.")

    def route(self) -> str:
        return max(self.lanes.values(), key=lambda lane: len(lane.steps)).route()


def _compared(prober: Prober, position: int, number: float) -> float:
    """What the trees compare, once the model has applied its own marker for missing values."""
    return math.nan if number == prober.library.missing_marker(position) else number


def _known_categories(prober: Prober, source: Source) -> dict[str, Any]:
    """By label: those of the rows, and those that the column's type, an encoder or the model knows besides."""
    column = prober.column(source.position)
    own = list(column.cat.categories) if kind_of(column) == Kind.CATEGORIES else factorized(column)[1]
    known = {label_of(value): value for value in own}
    if len(known) < len(own):
        raise source.refusal("two of its categories differ only in their type or in the blanks around them")
    keys = {key_of(value) for value in own}
    is_numeric = all(not isinstance(value, str) for value in own) and len(own) > 0
    further = [value for lane in source.lanes.values() for value in lane.categories or ()]
    for value in [False, True] if kind_of(column) == Kind.TRUTHS else further:
        if is_numeric and isinstance(value, str):  # a model's file has text, and an imputer may fill with it
            value = pd.to_numeric(value, errors="coerce")
        if not pd.isna(value) and not (is_numeric and key_of(value) in keys):
            known.setdefault(label_of(value), value)
    return known


def fold_categories(prober: Prober, source: Source) -> tuple[list[str], dict[int, _engine.InputFold]]:
    """Returns the column's categories, and a fold for each of its inputs."""
    column, known = prober.column(source.position), _known_categories(prober, source)
    holds_numbers = not any(isinstance(value, str) for value in known.values())
    labels = sorted(known, key=lambda label: known[label] if holds_numbers else label)

    def seen_of_all() -> dict[int, Array] | None:
        return prober.seen_if_taken(source.position, np.array([known[label] for label in labels], object), source.lanes)

    if (seen := seen_of_all()) is None:
        labels = [label for label in labels if prober.seen_of(source.position, known[label], ()) is not None]
        seen = seen_of_all()
    if seen is None:
        raise source.refusal(f"{source.route()} did not take its categories")
    unseen = max(known.values()) + 1 if holds_numbers else "a category that nothing knows"
    other = None if kind_of(column) == Kind.TRUTHS else prober.seen_of(source.position, unseen, source.lanes)
    missing = prober.seen_of(source.position, missing_cell(column), source.lanes)
    folds = {}
    for position, codes in seen.items():
        # Where the pipeline would raise an error, the cell is none of the known categories.
        none_of_them = 0.0 if set(codes) <= {0, 1} and prober.library.inputs[position].is_numeric else -1.0
        fold = _engine.InputFold(source.rank, _compared(prober, position, (missing or {}).get(position, none_of_them)))
        fold.other = _compared(prober, position, (other or {}).get(position, none_of_them))
        fold.codes = [_compared(prober, position, code) for code in codes]
        folds[position] = fold
    return labels, folds


def _ordinals(values: Array) -> Array:
    """Each double's place among all doubles."""
    return np.sign(values).astype(np.int64) * np.abs(values).view(np.int64)


def _doubles(ordinals: Array) -> Array:
    return np.sign(ordinals) * np.abs(ordinals).view(np.float64)


def _in_order(numbers: Array, falling: bool) -> Array:
    """For each step from one number to the next, whether it keeps the direction, give or take rounding."""
    steps = np.diff(numbers) * (-1 if falling else 1)
    return (steps >= -1e-12 * np.abs(numbers[1:])) | (numbers[1:] == numbers[:-1])


class NumberColumn:
    """A column of numbers, and the range in which each of its inputs only rises or only falls."""

    def __init__(self, prober: Prober, source: Source, thresholds: dict[int, list[float]]) -> None:
        self.prober, self.source = prober, source
        column = prober.column(source.position)
        self.float_type = float_type(column)
        self.markers = sorted({marker for lane in source.lanes.values() for marker in lane.markers})
        values = np.unique(numbers_of(column).astype(float))
        self.values = values[np.isfinite(values) & ~np.isin(values, self.markers)]
        self.notes: list[str] = []
        self.thresholds = {position: np.array(thresholds[position] + self._around_marker(position))
                           for position in source.lanes}
        self.cuts: dict[int, Array] = {}
        self._find_range()

    def ordinary(self, cells: Array) -> Array:
        """An imputer's marker gives way to its neighbour, which follows the rule of all other cells."""
        cells = cells.astype(self.float_type)
        return np.where(np.isin(cells, self.markers), np.nextafter(cells, self.float_type(np.inf)), cells)

    def folds(self) -> dict[int, _engine.InputFold]:
        """Once `find_cuts` has run."""
        missing = self._seen_of(missing_cell(self.prober.column(self.source.position)))
        special = {position: self._hole(position) for position in self.source.lanes}
        for marker in self.markers:
            for position, seen in (self._seen_of(marker) or {}).items():
                special[position].insert(0, (marker, marker, seen))
        as_missing = self._cell_like_missing(special, missing)
        if as_missing is not None:
            missing = self._seen_of(as_missing)
        folds = {}
        for position in self.source.lanes:
            fold = _engine.InputFold(self.source.rank, (missing or {}).get(position, math.nan))
            fold.falling = self.falling[position]
            fold.cuts = dict(zip(self.thresholds[position].tolist(), self.cuts[position].tolist()))
            fold.marker = as_missing
            fold.special = [] if as_missing is not None else [_engine.SpecialCells(*own) for own in special[position]]
            folds[position] = fold
        return folds

    def _around_marker(self, position: int) -> list[float]:
        marker = self.prober.library.missing_marker(position)
        return [] if marker is None else [math.nextafter(marker, -math.inf), marker]

    def _seen(self, cells: Array) -> dict[int, Array] | None:
        return self.prober.seen_if_taken(self.source.position, self.ordinary(cells), self.source.lanes)

    def _seen_of(self, cell: Any) -> dict[int, float] | None:
        cells = np.array([cell], dtype=float if isinstance(cell, float) else object)
        seen = self.prober.seen_if_taken(self.source.position, cells, self.source.lanes)
        return seen and {position: _compared(self.prober, position, own[0]) for position, own in seen.items()}

    def _taken(self, ladder: Array) -> Array:
        """As much of the ladder as the steps take without an error."""
        taken, refused, count = 0, len(ladder) + 1, len(ladder)
        while refused - taken > 1:
            taken, refused = (count, refused) if self._seen(ladder[:count]) is not None else (taken, count)
            count = (taken + refused) // 2
        return ladder[:taken]

    def _find_range(self) -> None:
        """The given rows may be only a part of training's, so the range reaches as far beyond them as it can."""
        values = self.values if len(self.values) > 0 else np.ones(1)
        inside = values[np.unique(np.linspace(0, len(values) - 1, MOST_TRIED_VALUES).astype(int))]
        distances = (inside[-1] - inside[0] or 1) * 2.0 ** np.arange(-8, 100)
        nearer_zero = np.outer([inside[0], inside[-1]], np.append(2.0 ** -np.arange(1, 60), 0)).ravel()
        ladder = np.unique(np.concatenate([inside[0] - distances, inside[-1] + distances, nearer_zero]))
        ladder = ladder[np.abs(ladder) < FARTHEST]
        below = self._taken(ladder[ladder < inside[0]][::-1])[::-1]
        cells = np.concatenate([below, inside, self._taken(ladder[ladder > inside[-1]])])
        seen = self._seen(cells)
        if seen is None:
            raise self.source.refusal(f"{self.source.route()} did not take its values")
        first, last = len(below), len(below) + len(inside) - 1
        in_order = np.ones(len(cells) - 1, dtype=bool)
        self.falling = {}
        for position, numbers in seen.items():
            ends = numbers[[first, last]] if numbers[first] != numbers[last] else numbers[[0, -1]]
            self.falling[position] = bool(ends[1] < ends[0])
            in_order &= _in_order(numbers, self.falling[position])
            if not in_order[first:last].all() or np.isnan(numbers[first]):
                raise self.source.refusal(f"its values lose their order in {self.source.lanes[position].route()}")
        breaks = np.flatnonzero(~in_order)
        self.low = cells[max(breaks[breaks < first], default=-1) + 1]
        self.high = cells[min(breaks[breaks >= last], default=len(cells) - 1)]
        if len(breaks) > 0:
            self.notes.append(f"The values of {self.source.name!r} keep their order in {self.source.route()} from "
                              f"{self.low:g} to {self.high:g}. A value beyond that counts as the nearest one within.")

    def _hole(self, position: int) -> list[tuple[float, float, float]]:
        """The cells that become the model's marker for missing values, if any real cell could."""
        if not self._around_marker(position):
            return []
        before, high = sorted(self.cuts[position][-2:].tolist())
        low = math.nextafter(before, math.inf)
        if before == high:
            return []
        if max(-low, high) < 1 / FARTHEST:  # the smallest doubles vanish when they are scaled
            low = high = 0.0
        elif self.float_type(low) == self.float_type(high):
            low = high = float(self.float_type(low))
        # A scaler's mean becomes 0 too, but no cell has all its digits.
        is_real = np.any((self.values >= low) & (self.values <= high)) or low <= float(f"{low:.5g}") <= high
        return [(low, high, math.nan)] if is_real else []

    def _cell_like_missing(self, special: dict[int, list[tuple[float, float, float]]],
                           missing: dict[int, float] | None) -> float | None:
        """The one special cell, if every input treats it as a missing one. The trees then keep their shape."""
        ends = {end for own in special.values() for low, high, _ in own for end in (low, high)}
        if len(ends) != 1:
            return None
        cell = ends.pop()
        seen = self._seen_of(cell) or {}
        alike = missing is None or np.array_equal(list(seen.values()), list(missing.values()), equal_nan=True)
        return cell if alike else None


def find_cuts(prober: Prober, columns: list[NumberColumn]) -> None:
    """For every threshold of every input at once, finds the highest cell that is still on the low cells' side."""
    columns_of = {position: column for column in columns for position in column.thresholds}

    def on_low_side(ordinals: dict[int, Array]) -> dict[int, Array]:
        cells = {column.source.position: np.concatenate([column.ordinary(_doubles(ordinals[position]))
                                                         for position in column.thresholds] + [[column.low]])
                 for column in columns}
        seen, sides = prober.seen(cells, ordinals), {}
        for column in columns:
            start = 0
            for position, thresholds in column.thresholds.items():
                sides[position] = (seen[position][start:][:len(thresholds)] <= thresholds) != column.falling[position]
                start += len(thresholds)
        return sides

    if not columns:
        return
    lows = {at: _ordinals(np.full(len(column.thresholds[at]), column.low)) for at, column in columns_of.items()}
    highs = {at: _ordinals(np.full(len(column.thresholds[at]), column.high)) for at, column in columns_of.items()}
    any_is_low, all_are_low = on_low_side(lows), on_low_side(highs)
    for _ in range(64):
        middles = {at: (lows[at] >> 1) + (highs[at] >> 1) + (lows[at] & highs[at] & 1) for at in lows}
        for at, is_low in on_low_side(middles).items():
            lows[at], highs[at] = np.where(is_low, middles[at], lows[at]), np.where(is_low, highs[at], middles[at])
    for at, column in columns_of.items():
        column.cuts[at] = np.where(all_are_low[at], np.inf, np.where(any_is_low[at], _doubles(lows[at]), -np.inf))
