"""One small tree as SVG, for a notebook."""

from __future__ import annotations

import html
import unicodedata

MOST_LEAVES = 64
LONGEST_LINE = 44
CHARACTER_WIDTH = 6.8
LINE_HEIGHT = 16
LEVEL_HEIGHT = 84
GAP = 12


def _shortened(text: str) -> str:
    """A test's condition stands last, so the middle gives way."""
    half = LONGEST_LINE // 2
    return text if len(text) <= LONGEST_LINE else text[:half - 1] + "…" + text[-half:]


def _width_of(lines: list[str]) -> float:
    longest = max(sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line) for line in lines)
    return CHARACTER_WIDTH * longest + 20


def _centres(widths: dict[int, float]) -> tuple[dict[int, float], float]:
    """Each subtree has a strip of its own, as wide as its children's strips or its own box."""
    strips: dict[int, float] = {}
    for index in sorted(widths, reverse=True):
        strips[index] = max(widths[index] + GAP, strips.get(2 * index, 0) + strips.get(2 * index + 1, 0))
    starts = {1: 0.0}
    for index in sorted(widths):
        if 2 * index in widths:
            starts[2 * index] = starts[index] + (strips[index] - strips[2 * index] - strips[2 * index + 1]) / 2
            starts[2 * index + 1] = starts[2 * index] + strips[2 * index]
    return {index: starts[index] + strips[index] / 2 for index in widths}, strips[1]


def _top_of(index: int) -> int:
    return GAP + LEVEL_HEIGHT * (index.bit_length() - 1)


def _branch(index: int, centres: dict[int, float], parent_height: int) -> str:
    start, end = centres[index // 2], centres[index]
    top, bottom = _top_of(index // 2) + parent_height, _top_of(index)
    word, side, anchor = ("no", 5, "start") if index % 2 else ("yes", -5, "end")
    return (f'<path d="M{start:.1f} {top}V{top + 16}H{end:.1f}V{bottom}" fill="none" stroke="#8a94a0"/>'
            f'<text x="{end + side:.1f}" y="{bottom - 8}" text-anchor="{anchor}" fill="#59636e">{word}</text>')


def _box(lines: list[str], whole: str, centre: float, top: int, is_leaf: bool) -> str:
    width = _width_of(lines)
    text = "".join(f'<text x="{centre:.1f}" y="{top + LINE_HEIGHT * (at + 1) + 1}" '
                   f'fill="{"#59636e" if at else "#1f2328"}">{html.escape(line)}</text>'
                   for at, line in enumerate(lines))
    return (f'<g><title>{html.escape(whole)}</title><rect x="{centre - width / 2:.1f}" y="{top}" width="{width:.1f}" '
            f'height="{LINE_HEIGHT * len(lines) + 10}" rx="{10 if is_leaf else 3}" stroke="#8a94a0" '
            f'fill="{"#e3eefa" if is_leaf else "#f6f8fa"}"/>{text}</g>')


def svg_of(nodes: list[tuple[int, str, str, list[str]]]) -> str | None:
    """None for a tree that is too large to read. Each node has its index, its text, its rows and their targets."""
    if len(nodes) > 2 * MOST_LEAVES:
        return None
    indices = {node[0] for node in nodes}
    lines = {index: [_shortened(line) for line in [text, rows] + ([] if 2 * index in indices else targets[:1])]
             for index, text, rows, targets in nodes}
    centres, width = _centres({index: _width_of(own) for index, own in lines.items()})
    height = _top_of(max(indices)) + 3 * LINE_HEIGHT + 10 + GAP
    parts = [_branch(index, centres, 2 * LINE_HEIGHT + 10) for index in sorted(indices - {1})]
    parts += [_box(lines[index], text, centres[index], _top_of(index), 2 * index not in indices)
              for index, text, _, _ in nodes]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
            f'viewBox="0 0 {width:.0f} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">'
            f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>')
