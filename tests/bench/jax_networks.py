#!/usr/bin/env python3
"""Times an epoch of indt beside the same epoch in JAX, for separate networks and for the meta-model.

Both store the same ten trees of depth 5, which indt grows, in SIRENs of width 32 by the paper's recipe. The data has
numeric columns without missing cells, and a class last. JAX runs all trees and epochs as one compiled program, and
its compilation is not timed. This needs jax and optax.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from typing import Any, Callable, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

DEPTH = 5
WIDTH = 32
OMEGA = 30
INNER_STEPS = 3
ROUNDS = 5

Weights = dict[str, dict[str, jax.Array]]  # by network, and then by array


class Samples(NamedTuple):
    """What one network learns. Trees are padded to one length, with samples whose share is 0."""
    coordinates: jax.Array
    answers: jax.Array
    shares: jax.Array


def samples_of(trees: list[dict[int, float]]) -> Samples:
    longest = max(map(len, trees))
    coordinates = np.zeros((len(trees), longest, DEPTH + 1), "float32")
    answers, shares = np.zeros((2, len(trees), longest), "float32")
    for tree, answer_at in enumerate(trees):
        for place, (index, answer) in enumerate(answer_at.items()):
            coordinates[tree, place] = list(map(int, format(index, f"0{DEPTH + 1}b")))
            answers[tree, place] = answer
            shares[tree, place] = 1 / len(answer_at)
    return Samples(*map(jnp.asarray, (coordinates, answers, shares)))


def tasks_of(forest: Any) -> dict[str, Samples]:
    columns = forest["columns"]

    def standardised(split: Any) -> float:
        column = columns[split["column"]]
        return (split["threshold"] - column["mean"]) / column["deviation"]

    trees = [tree["nodes"] for tree in forest["trees"]]
    return {
        "feature": samples_of([{node["index"]: node.get("column", len(columns)) for node in tree} for tree in trees]),
        "threshold": samples_of([{node["index"]: standardised(node) for node in tree if "column" in node}
                                 for tree in trees]),
        "leaf": samples_of([{node["index"]: forest["classes"].index(node["class"]) for node in tree if "class" in node}
                            for tree in trees]),
    }


def first_weights(forest: Any, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    weights: Weights = {}
    for name, outputs in ("feature", len(forest["columns"]) + 1), ("threshold", 1), ("leaf", len(forest["classes"])):
        sizes = [DEPTH + 1, WIDTH, WIDTH, outputs]
        weights[name] = {}
        for layer in 1, 2, 3:
            inputs, units = sizes[layer - 1], sizes[layer]
            bound = 1 / inputs if layer == 1 else np.sqrt(6 / inputs) / OMEGA
            weights[name][f"w{layer}"] = jnp.float32(bound * random.uniform(-1, 1, (inputs, units)))
            weights[name][f"b{layer}"] = jnp.float32(random.uniform(-1, 1, units) / np.sqrt(inputs))
    return weights


def tree_loss(weights: Weights, task: dict[str, Samples]) -> jax.Array:
    def network_loss(name: str) -> jax.Array:
        own, samples = weights[name], task[name]
        first = jnp.sin(OMEGA * (samples.coordinates @ own["w1"] + own["b1"]))
        second = jnp.sin(OMEGA * (first @ own["w2"] + own["b2"]))
        outputs = second @ own["w3"] + own["b3"]
        if name == "threshold":
            return jnp.dot(samples.shares, jnp.square(outputs[:, 0] - samples.answers))
        surprises = optax.softmax_cross_entropy_with_integer_labels(outputs, jnp.int32(samples.answers))
        return jnp.dot(samples.shares, surprises)

    return network_loss("feature") + network_loss("threshold") + network_loss("leaf")


def adapted_loss(model: dict[str, Weights], task: dict[str, Samples]) -> jax.Array:
    rates = jax.tree.map(jnp.exp, model["log_rates"])
    weights = model["start"]
    for _ in range(INNER_STEPS):
        steps = jax.tree.map(jnp.multiply, rates, jax.grad(tree_loss)(weights, task))
        weights = jax.tree.map(jnp.subtract, weights, steps)
    return tree_loss(weights, task)


def timer_of(losses: Callable[[Any], jax.Array], start: Any, rate: float, epochs: int) -> Callable[[], float]:
    """Compiles the training, and gives a function that runs it and returns the seconds."""
    optimiser = optax.adam(rate)

    def epoch(_: int, state: Any) -> Any:
        model, moments = state
        change, moments = optimiser.update(jax.grad(lambda at: losses(at).mean())(model), moments)
        return optax.apply_updates(model, change), moments

    train = jax.jit(lambda model: jax.lax.fori_loop(0, epochs, epoch, (model, optimiser.init(model)))[0])
    if not losses(train(start)).mean() < losses(start).mean() / 2:
        raise SystemExit("JAX's networks did not learn, so their time would say nothing. Give more --epochs.")

    def seconds() -> float:
        began = time.perf_counter()
        jax.block_until_ready(train(start))
        return time.perf_counter() - began

    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data")
    parser.add_argument("--epochs", type=int, default=2_000, help="of separate networks; the meta-model runs a quarter")
    arguments = parser.parse_args()

    def indt(*words: object) -> Any:
        done = subprocess.run([arguments.program, *map(str, words)], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return json.loads(done.stdout)

    with tempfile.NamedTemporaryFile(suffix=".indt") as run:
        indt("train", arguments.data, "--trees", 10, "--depth", DEPTH, "-o", run.name, "--json")
        forest = indt("export", run.name, "--format", "json", "-o", "-")
        tasks = tasks_of(forest)
        each = [first_weights(forest, tree) for tree in range(len(forest["trees"]))]
        separate = jax.tree.map(lambda *arrays: jnp.stack(arrays), *each)
        meta = {"start": each[0], "log_rates": jax.tree.map(lambda array: array * 0 + np.log(1e-3), each[0])}
        for method, losses, start, rate, epochs in [
            ("single", lambda model: jax.vmap(tree_loss)(model, tasks), separate, 1e-3, arguments.epochs),
            ("meta", lambda model: jax.vmap(adapted_loss, (None, 0))(model, tasks), meta, 1e-4, arguments.epochs // 4),
        ]:
            time_jax = timer_of(losses, start, rate, epochs)
            theirs, ours = [], []
            for _ in range(ROUNDS):
                theirs.append(time_jax())
                report = indt("fit", run.name, "--method", method, "--recipe", "paper", "--epochs", epochs, "--json")
                ours.append(report["seconds"]["fit"])
            peer, own = (1e6 * statistics.median(times) / epochs for times in (theirs, ours))
            print(f"{method}: {peer:,.0f} µs an epoch in JAX {jax.__version__}, against our {own:,.0f} µs: "
                  f"{peer / own:.1f} times")


if __name__ == "__main__":
    main()
