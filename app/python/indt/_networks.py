"""What comes of fitting indt's networks, or of one's own."""

from __future__ import annotations

import dataclasses
import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _engine
from ._calls import Array, FileName, array_of

if TYPE_CHECKING:
    from ._model import Model


@dataclasses.dataclass(frozen=True, eq=False)
class FittedNetworks:
    """The networks that store a model's trees."""

    exact_trees: int
    trees: int
    exact_nodes: int
    nodes: int
    figures: dict[str, float] = dataclasses.field(repr=False)
    """By the keys that `indt sweep` has."""
    history: Array = dataclasses.field(repr=False)
    """A record for each epoch, with the columns of the export "history", such as history["total"]."""
    weights: dict[str, Array] = dataclasses.field(repr=False)
    """By the names that the export "weights" has, such as "tree.1.feature.w1"."""
    reconstruction: Model = dataclasses.field(repr=False)
    """The trees that the weights decode to."""

    def save(self, path: FileName) -> None:
        """Writes the run: the data, the original trees and the networks."""
        self.reconstruction.save(path)


@dataclasses.dataclass(frozen=True, eq=False)
class Samples:
    """One tree as a problem of regression. A node has one sample, or several if its content takes several words."""

    coordinates: Array
    targets: Array
    """The largest of a choice's outputs counts, and the sign of each bit's. The squared error serves as a loss."""
    nodes: Array
    """Each sample's node. The root is 1, and the children of i are 2i and 2i + 1."""
    heads: dict[str, slice]
    """The targets' columns for "feature", "threshold" and "leaf"."""


@dataclasses.dataclass(frozen=True, eq=False)
class DecodedTree:
    """The tree that a network describes, beside the original."""

    exact: bool
    exact_nodes: int
    nodes: int
    """Of the original."""
    rerouted_rows: int
    """The rows of the data that the two trees treat differently."""
    errors: pd.DataFrame = dataclasses.field(repr=False)
    """By node: its status, both contents, the drift of its number in standard deviations, and the rows it reroutes."""
    tree: Model = dataclasses.field(repr=False)


def networks_of(reconstruction: Model) -> FittedNetworks:
    core = reconstruction._fitted()
    exact_trees, exact_nodes = _engine.exactness(core)
    history = np.genfromtxt(io.BytesIO(core.export_bytes("history", None)), delimiter=",", names=True)
    weights = {name: np.frombuffer(content, {"F32": "<f4", "F64": "<f8"}[dtype]).reshape(shape)
               for name, (dtype, shape, content) in _engine.weights(core).items()}
    return FittedNetworks(exact_trees, core.trees, exact_nodes, core.original().nodes, _engine.figures(core),
                          np.atleast_1d(history), weights, reconstruction)


def samples_of(core: _engine.Model, tree: int, options: dict[str, str]) -> Samples:
    nodes, inputs, outputs, (threshold, leaf) = _engine.encode(core, tree, options)
    coordinates, targets = (array_of(flat).reshape(len(nodes), -1).astype(np.float32) for flat in (inputs, outputs))
    heads = {"feature": slice(0, threshold), "threshold": slice(threshold, leaf), "leaf": slice(leaf, targets.shape[1])}
    return Samples(coordinates, targets, np.array(nodes), heads)


def decoded_by(network: Callable[[Array], Any], model: Model, tree: int, options: dict[str, str]) -> DecodedTree:
    def outputs_at(inputs: _engine.Doubles, width: int) -> Array:
        coordinates = array_of(inputs).reshape(-1, width).astype(np.float32)
        outputs = np.asarray(network(coordinates), dtype=float)
        if outputs.ndim != 2 or len(outputs) != len(coordinates):
            raise ValueError(f"The network gave the shape {outputs.shape} for {len(coordinates)} coordinates. It must "
                             "give a row like the targets' for each.")
        return np.ascontiguousarray(outputs).ravel()

    core, rows = _engine.decode(model._fitted(), outputs_at, tree, options)
    errors = pd.DataFrame(rows, columns=["node", "status", "original", "decoded", "drift", "rerouted"])
    exact = errors["status"] == "exact"
    return DecodedTree(bool(exact.all()), int(exact.sum()), int((errors["status"] != "extra").sum()),
                       int(errors["rerouted"].sum()), errors.set_index("node"), model._like(core))
