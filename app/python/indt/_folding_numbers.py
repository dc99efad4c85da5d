"""Traces a model's thresholds back through a pipeline's steps, to the column of numbers that they come from.

No step's arithmetic is repeated here. A threshold is found by bisection on the steps themselves, so it is exact to the
last bit, whatever they round.
"""

from __future__ import annotations

import math

import numpy as np

from . import _engine
from ._calls import Array
from ._columns import numbers_of
from ._probing import Prober, float_type, is_narrow
from ._tracing import Source

MOST_TRIED_VALUES = 2_000
FARTHEST = 1e30  # which single precision still holds
USUAL_MARKERS = [0, -1, -2, -9, -99, -999, -9999, -99999, 9, 99, 999, 9999, 99999, 999999]
MOST_MARKERS = 8


def _ordinals(values: Array) -> Array:
    """Each double's place among all doubles."""
    return np.sign(values).astype(np.int64) * np.abs(values).view(np.int64)


def _doubles(ordinals: Array) -> Array:
    return np.sign(ordinals) * np.abs(ordinals).view(np.float64)


def _in_order(numbers: Array, falling: bool) -> Array:
    """For each step from one number to the next, whether it keeps the direction, give or take rounding."""
    steps = np.diff(numbers) * (-1 if falling else 1)
    return (steps >= -1e-12 * np.abs(numbers[1:])) | (numbers[1:] == numbers[:-1])


def _some_of(values: Array) -> Array:
    """Of ascending values, with the least and the greatest. There is always one."""
    if len(values) == 0:
        return np.ones(1)
    return values[np.unique(np.linspace(0, len(values) - 1, MOST_TRIED_VALUES).astype(int))]


class NumberColumn:
    """A column of numbers, and the range in which each of its inputs only rises or only falls."""

    def __init__(self, prober: Prober, source: Source, thresholds: dict[int, list[float]]) -> None:
        self.prober, self.source = prober, source
        column = prober.column(source.position)
        self.cell_type = np.dtype(column.dtype if is_narrow(column) else float_type(column))
        values = np.unique(numbers_of(column).astype(float))
        values = values[np.isfinite(values)]
        self.markers = sorted({marker for lane in source.lanes.values() for marker in lane.markers})
        if any(lane.custom_step for lane in source.lanes.values()):
            self.markers = sorted({*self.markers, *self._cells_out_of_line(_some_of(values))})
        self.values = values[~np.isin(values, self.markers)]
        self.thresholds = {position: np.array(thresholds[position] + self._around_marker(position))
                           for position in source.lanes}
        self.cuts: dict[int, Array] = {}
        self._find_range()

    def ordinary(self, cells: Array) -> Array:
        """An imputer's marker gives way to its neighbour, which follows the rule of all other cells."""
        cells = self._typed(cells)
        for marker in self.markers:  # ascending, since a neighbour may be the next marker
            cells = np.where(cells == marker, self._neighbours(cells, 1), cells)
        return cells

    def folds(self) -> dict[int, _engine.InputFold]:
        """Once `find_cuts` has run."""
        missing = self._seen_of(math.nan)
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

    def _typed(self, cells: Array) -> Array:
        if self.cell_type.kind != "f":
            cells = np.clip(np.rint(cells), np.iinfo(self.cell_type).min, np.iinfo(self.cell_type).max)
        return cells.astype(self.cell_type)

    def _neighbours(self, cells: Array, direction: int) -> Array:
        if self.cell_type.kind != "f":
            return self._typed(cells.astype(float) + direction)
        return np.nextafter(cells, self.cell_type.type(direction * np.inf))

    def _cells_out_of_line(self, values: Array) -> list[float]:
        """Those that a step treats unlike both their neighbours, as one that replaces -999 does."""
        def among(cells: Array) -> list[float] | None:
            cells = self._typed(cells)
            tried = np.concatenate([self._neighbours(cells, -1), cells, self._neighbours(cells, 1)])
            seen = self.prober.seen_if_taken(self.source.position, tried, self.source.lanes)
            if seen is None:
                return None
            odd = np.zeros(len(cells), dtype=bool)
            for before, own, after in (numbers.reshape(3, -1) for numbers in seen.values()):
                near = np.isclose(own, before, equal_nan=True) | np.isclose(own, after, equal_nan=True)
                odd |= ~near & ~((own - before) * (after - own) > 0) & (np.isnan(before) == np.isnan(after))
            return [float(cell) for cell in cells[odd]]

        found = among(np.concatenate([values, USUAL_MARKERS]))
        if found is None:  # a step refuses some of the usual markers
            found = [cell for cells in [values, *np.reshape(USUAL_MARKERS, (-1, 1))] for cell in among(cells) or []]
        return found if len(set(found)) <= MOST_MARKERS else []

    def _around_marker(self, position: int) -> list[float]:
        marker = self.prober.library.missing_marker(position)
        return [] if marker is None else [math.nextafter(marker, -math.inf), marker]

    def _seen(self, cells: Array) -> dict[int, Array] | None:
        return self.prober.seen_if_taken(self.source.position, self.ordinary(cells), self.source.lanes)

    def _seen_of(self, cell: float) -> dict[int, float] | None:
        cells = np.array([cell], dtype=object) if math.isnan(cell) else self._typed(np.array([cell]))
        seen = self.prober.seen_if_taken(self.source.position, cells, self.source.lanes)
        return seen and {position: self.prober.compared(position, own[0]) for position, own in seen.items()}

    def _taken(self, ladder: Array) -> Array:
        """As much of the ladder as the steps take without an error."""
        taken, refused, count = 0, len(ladder) + 1, len(ladder)
        while refused - taken > 1:
            taken, refused = (count, refused) if self._seen(ladder[:count]) is not None else (taken, count)
            count = (taken + refused) // 2
        return ladder[:taken]

    def _find_range(self) -> None:
        """The given rows may be only a part of training's, so the range reaches as far beyond them as it can."""
        inside = _some_of(self.values)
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
        # Where the steps raise an error there is no answer to differ from, so only a broken order ends the range.
        self.known = (self.low if np.any(breaks < first) else -math.inf,
                      self.high if np.any(breaks >= last) else math.inf)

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
        elif len(set(ends := self._typed(np.array([low, high])))) == 1:
            low = high = float(ends[0])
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
                                                         for position in column.thresholds]
                                                        + [column.ordinary(np.array([column.low]))])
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
