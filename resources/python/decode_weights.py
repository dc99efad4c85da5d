"""Decodes a tree from the networks that `indt export RUN --format weights` writes, with numpy alone.

    from decode_weights import decode
    nodes = decode("weights.safetensors", tree=1)

The result is a dict from a node's index to (column, cut, missing goes left) or to a leaf's answer. Probabilities are a
dict by class, and a small tree's leaf is a pair of its class and such a dict. This decodes the exact recipe. Under the
paper's, a value is mean + deviation × output instead, and a category is the nearest one.

The file is in the safetensors format. Its metadata:

    format      indt-weights or indt-networks, after the name that was asked for. The content is the same.
    depth       The depth of the deepest node.
    omega, coordinates, recipe
                The options of those names.
    warning     Only if the networks do not hold every tree exactly.
    inner_loss  "sum" if a meta-model's steps descend the sum of the nodes' losses. Without it they descend the mean.
    fitting     JSON: each fitting option's name and text.
    networks    JSON: coordinates, width, and
                page_nodes    The nodes that a page was planned for, or 0 if every tree is one page.
                place_bits    For each network, the inputs after the coordinate, which give a word's place in binary.
                word_bits     For each network, the outputs that give a word in binary. It is 0 or absent if one output
                              names the word's cell.
                lists_shares  Whether a leaf is a list of probabilities.
    schema      JSON: the JSON export's task, vote, classes, target, columns, pca, pairs, boosting, zero_is_missing and
                missing_markers, with these further keys:
                category_sets   Of a column: lists of positions among its categories. Its cuts are then positions in
                                this list.
                between_cuts    Of a column: a threshold may lie between its cuts.
                between_levels  A leaf may lie between the levels.
                probabilities_beside_class
                                The model is a small tree, whose leaves have a class and then probabilities.
                tree_classes, mean, deviation
                                Of boosting: the total that each tree adds to, and the spread of the addends.

Its tensors, where NET is feature, threshold or leaf, and a matrix is outputs × inputs:

    tree.K.NET.w1, b1, w2, b2, w3, b3
                 The networks of tree K, from 1, for the methods single and meta. They have a first dimension for the
                 pages if the tree has several, and are absent if a stopped fit did not reach the tree. With
                 --networks one, a tree's three networks have equal w1, b1, w2 and b2.
    meta.NET.*, rates.NET.*
                 A meta-model's initialisation and inner rates. The rates have a first dimension for the steps if each
                 step has its own.
    shared.NET.*, with m1 and m2; codes
                 A shared model, whose sine layer L is sin(ω(wL·x + bL + mL·code)). codes has a row per exported tree.
    tree.K.code  A shared model with pages has this in place of m1, m2 and codes. It is pages × 3 networks × 2 layers ×
                 width, and is added to b1 and b2.
    cuts.J       The grid of the cuts of column J, from 0.
    leaf_levels  The grid of regression leaves or of addends, or of an imported forest's probabilities.

The feature network has an output for each column, with missing values going right. Then it has one more for each column
with has_missing, going left, and last one for "leaf".
"""

from __future__ import annotations

import json
import os
from typing import Any

import numpy as np


def coordinate(system: str, index: int, depth: int) -> list[Any]:
    turns = [2 * int(bit) - 1 for bit in format(index, "b")[1:]]
    if system == "binary":
        return [int(bit) for bit in format(index, f"0{depth + 1}b")]
    if system == "path":
        return turns + [0] * (max(depth, 1) - len(turns))
    if system == "index":
        return [np.float32((index - 1) / (2**depth - 1) - 1 if depth else 0)]
    a, b = 1, 0  # z -> (az + b) / (conj(b) z + conj(a)) takes the disk's centre to the node
    for level, turn in enumerate(turns):
        half = np.exp(1j * np.pi / 6 * turn) if level else 1 if turn > 0 else 1j
        c, d = half * np.cosh(0.6), half * np.sinh(0.6)
        a, b = a * c + b * np.conj(d), a * d + b * np.conj(c)
    z = complex(b / np.conj(a))
    if system == "hyperbolic" and turns:
        z *= 2 * np.arcsinh(abs(b)) / abs(z)
    return list(np.float32([z.real, z.imag]))


def ordinal(value: float) -> int:  # its place among all doubles
    return int(np.sign(value)) * int(np.float64(abs(value)).view(np.int64))


def plainest(first: int, last: int) -> float:  # a double with few digits, among those at these places
    if first <= 0 <= last:
        return 0.0
    middle = np.sign(first) * np.int64(abs((first + last) // 2)).view(np.float64)
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next(value for value in rounded if first <= ordinal(value) <= last)


def decode(path: str | os.PathLike[str], tree: int) -> dict[int, Any]:
    raw = open(path, "rb").read()
    start = 8 + int.from_bytes(raw[:8], "little")
    header = json.loads(raw[8:start])
    meta, data = header.pop("__metadata__"), memoryview(raw)[start:]
    t = {name: np.frombuffer(data[slice(*e["data_offsets"])], {"F32": "<f4", "F64": "<f8"}[e["dtype"]])
         .reshape(e["shape"]) for name, e in header.items()}
    schema, spec = json.loads(meta["schema"]), json.loads(meta["networks"])
    depth, omega, classes = int(meta["depth"]), float(meta["omega"]), schema.get("classes")
    choices = [(j, False) for j in range(len(schema["columns"]))]
    choices += [(j, True) for j, column in enumerate(schema["columns"]) if column["has_missing"]]

    def pages_of(net: str) -> list[dict[str, Any]]:
        if "shared.feature.w1" not in t:
            own = {a: t[f"tree.{tree}.{net}.{a}"] for a in ("w1", "b1", "w2", "b2", "w3", "b3")}
            return [own] if own["b1"].ndim == 1 else [dict(zip(own, page)) for page in zip(*own.values())]
        own = {a: t[f"shared.{net}.{a}"] for a in ("w1", "b1", "w2", "b2", "w3", "b3")}
        if "codes" in t:
            shifts = [[t[f"shared.{net}.m{layer}"] @ t["codes"][tree - 1] for layer in "12"]]
        else:
            shifts = t[f"tree.{tree}.code"][:, ["feature", "threshold", "leaf"].index(net)]
        return [own | {"b1": own["b1"] + first, "b2": own["b2"] + second} for first, second in shifts]

    pages = {net: pages_of(net) for net in spec["place_bits"]}

    def run(net: str, index: int, place: int = 0) -> Any:
        mixed = (index ^ index >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        w = pages[net][((mixed ^ mixed >> 31) + place) % len(pages[net])]
        bits = [place >> bit & 1 for bit in reversed(range(spec["place_bits"][net]))]
        x = np.array(coordinate(spec["coordinates"], index, depth) + bits, float)
        for layer in "12":
            x = np.sin(omega * (w["w" + layer] @ x + w["b" + layer]))
        return w["w3"] @ x + w["b3"]

    def word(net: str, index: int, place: int, cells: int) -> int:
        outputs = run(net, index, place)
        if len(outputs) == 1:
            return int(np.clip(cells * (outputs[0] + 1) / 2, 0, cells - 1))
        bits = outputs[::-1][:(cells - 1).bit_length()] > 0
        return min(sum(int(bit) << power for power, bit in enumerate(bits)), cells - 1)

    def two_words(net: str, index: int, place: int, count: int) -> int:
        return min(word(net, index, place, 4096) + 4096 * word(net, index, place + 1, -(-count // 4096)), count - 1)

    def number(net: str, index: int, grid: Any, between: bool | None) -> float:
        if not between:
            read = two_words if spec["place_bits"][net] and len(grid) > 16384 else word
            return grid[read(net, index, 0, len(grid))]
        point, more = divmod(word(net, index, 0, 2 * len(grid) - 1), 2)
        value, first, last = grid[point], ordinal(grid[point]), ordinal(grid[point + more]) - 1
        for place in range(1, 2 ** spec["place_bits"][net]):
            if more:
                part, more = divmod(word(net, index, place, 4096), 2)
                size = (last - first) // 2048 + 1
                first += size * min(part, (last - first) // size)
                last = min(last, first + size - 1)
                value = plainest(first, last)
        return value

    def probabilities(index: int, start: int) -> dict[str, float]:
        shares, steps = {}, 14414400
        for place in range(start, 2 ** spec["place_bits"]["leaf"], 3):
            label, kind = divmod(word("leaf", index, place, 3 * len(classes)), 3)
            shares[classes[label]] = two_words("leaf", index, place + 1, steps + 1) / steps if kind else 1.0
            if kind != 1:
                break
        return shares

    nodes: dict[int, Any] = {}
    waiting = [1]
    for index in waiting:
        choice = run("feature", index).argmax()
        if choice < len(choices) and index < 2**depth:
            column, missing_left = choices[choice]
            between = schema["columns"][column].get("between_cuts")
            nodes[index] = column, number("threshold", index, t[f"cuts.{column}"], between), missing_left
            waiting += [2 * index, 2 * index + 1]
        elif schema["task"] == "regression" or "boosting" in schema:
            nodes[index] = number("leaf", index, t["leaf_levels"], schema.get("between_levels"))
        elif schema.get("probabilities_beside_class"):
            nodes[index] = classes[word("leaf", index, 0, len(classes))], probabilities(index, 1)
        else:
            nodes[index] = probabilities(index, 0) if spec["lists_shares"] else classes[run("leaf", index).argmax()]
    return nodes
