"""Stores one tree in a SIREN and in a ReLU network of the same size, and judges both node by node.

    python siren_or_relu.py

Each network gets the same learning rates to choose from, and keeps the one that ends at its lowest loss.
"""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer

import indt

WIDTH, OMEGA, RATES = 32, 30, (0.001, 0.003, 0.01, 0.03)


class Network:
    """Two hidden layers, trained by Adam on the squared error."""

    def __init__(self, inputs: int, outputs: int, sine: bool) -> None:
        random = np.random.default_rng(0)
        self.sine, self.layers = sine, []
        for before, after in (inputs, WIDTH), (WIDTH, WIDTH), (WIDTH, outputs):
            bound = np.sqrt(6 / before) / (OMEGA if sine else 1)
            self.layers.append(random.uniform(-bound, bound, (before + 1, after)))  # the last row is the bias

    def __call__(self, x: Any) -> Any:
        self.passed = []
        for layer in self.layers:
            x = np.column_stack([x, np.ones(len(x))])
            z = x @ layer
            self.passed.append((x, OMEGA * np.cos(OMEGA * z) if self.sine else z > 0))
            x = np.sin(OMEGA * z) if self.sine else np.maximum(z, 0)
        return z

    def train(self, x: Any, targets: Any, rate: float, epochs: int) -> float:
        """Returns the final loss."""
        means, squares = [0 * layer for layer in self.layers], [0 * layer for layer in self.layers]
        for epoch in range(1, epochs + 1):
            error = self(x) - targets
            for at in 2, 1, 0:
                gradient = self.passed[at][0].T @ error
                if at > 0:
                    error = error @ self.layers[at][:-1].T * self.passed[at - 1][1]
                means[at] += 0.1 * (gradient - means[at])
                squares[at] += 0.001 * (gradient**2 - squares[at])
                step = means[at] / (1 - 0.9**epoch) / (np.sqrt(squares[at] / (1 - 0.999**epoch)) + 1e-8)
                self.layers[at] -= rate * step
        return float(np.mean((self(x) - targets) ** 2))


model = indt.ForestClassifier(trees=1, depth=8).fit(*load_breast_cancer(return_X_y=True, as_frame=True))
samples = model.encode(tree=0)
x, targets = samples.coordinates, samples.targets
for epochs in 300, 3000:
    for name, sine in ("SIREN", True), ("ReLU", False):
        networks = [Network(x.shape[1], targets.shape[1], sine) for _ in RATES]
        losses = [network.train(x, targets, rate, epochs) for network, rate in zip(networks, RATES)]
        decoded = model.decode(networks[int(np.argmin(losses))], tree=0)
        print(f"{name}, {epochs} epochs: loss {min(losses):.2g}, {decoded.exact_nodes} of {decoded.nodes} nodes exact")
        if not decoded.exact:
            print(decoded.errors[decoded.errors["status"] != "exact"].head(3).to_string())
