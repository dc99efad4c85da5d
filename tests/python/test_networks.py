"""indt's own networks, and those that stand in for them."""

import runpy

import numpy as np
import pytest

import indt
from pipelines import pipeline_of
from support import NUMBERS, ROOT, WORDS, command, customers

X, VALUE, LABEL = customers()


def lookup(samples, targets):
    rows = {coordinate.tobytes(): row for coordinate, row in zip(samples.coordinates, targets)}
    return lambda coordinates: [rows[coordinate.tobytes()] for coordinate in coordinates]


@pytest.mark.parametrize("method", ["single", "meta", "shared"])
def test_each_method_is_exact_and_gives_the_command_lines_weights(method):
    model = indt.ForestClassifier(3, depth=3).fit(X, LABEL)
    fitted = model.fit_networks(method, random_state=5)
    assert (fitted.exact_trees, fitted.exact_nodes) == (3, fitted.nodes)
    assert fitted.history["total"][-1] < fitted.history["total"][0]
    assert np.array_equal(fitted.reconstruction.predict_proba(X), model.predict_proba(X))
    model.save("forest.indt")
    command("fit", "forest.indt", "--method", method, "--fit-seed", 5, "-o", "run.indt")
    theirs = indt.open("run.indt").networks().weights
    assert fitted.weights.keys() == theirs.keys() and any(name.endswith("feature.w1") for name in theirs)
    assert all(np.array_equal(fitted.weights[name], theirs[name]) for name in theirs)


def test_an_inexact_reconstruction_is_not_taken_for_the_original():
    model = indt.ForestRegressor(2).fit(X, VALUE)
    fitted = model.fit_networks(recipe="paper", epochs=5)
    assert fitted.exact_trees == 0
    fitted.save("run.indt")
    with pytest.warns(indt.Note, match="2 of its trees are not exact"):
        assert np.array_equal(indt.open("run.indt").predict(X), fitted.reconstruction.predict(X))
    indt.open("run.indt", original=True).save("original.indt")
    assert np.array_equal(indt.open("original.indt").predict(X), model.predict(X))
    assert not np.array_equal(fitted.reconstruction.predict(X), model.predict(X))


@pytest.mark.parametrize("make", [
    lambda: indt.ForestClassifier(2).fit(X, LABEL), lambda: indt.ForestClassifier(2, vote="soft").fit(X, LABEL),
    lambda: indt.ForestRegressor(2).fit(X, VALUE), lambda: indt.SmallTreeClassifier(8).fit(X, LABEL),
    lambda: indt.from_model(pipeline_of("power", "sklearn regressor", NUMBERS, WORDS).fit(X, VALUE), X, VALUE)])
@pytest.mark.parametrize("coordinates", ["binary", "hyperbolic"])
def test_outputs_near_the_targets_decode_exactly(make, coordinates):
    model = make()
    tree = model.n_trees - 1
    samples = model.encode(tree, coordinates)
    noise = np.random.default_rng(0).uniform(-0.4, 0.4, samples.targets.shape)
    decoded = model.decode(lookup(samples, samples.targets + noise), tree, coordinates)
    assert (decoded.exact, decoded.exact_nodes, decoded.rerouted_rows) == (True, len(set(samples.nodes)), 0)
    assert decoded.tree.rules().count("\nif ") == model.rules(tree).count("\nif ") > 2


def test_a_wrong_output_shows_at_its_node_alone():
    model = indt.ForestClassifier(1, depth=3).fit(X, LABEL)
    samples = model.encode()
    targets = samples.targets.copy()
    targets[-1, samples.heads["leaf"]] = 1 - targets[-1, samples.heads["leaf"]]
    decoded = model.decode(lookup(samples, targets))
    wrong = decoded.errors[decoded.errors["status"] != "exact"]
    assert (list(wrong.index), list(wrong["status"])) == ([samples.nodes[-1]], ["wrong class"])
    assert decoded.rerouted_rows == np.sum(decoded.tree.predict(X) != model.predict(X)) > 0


def test_any_outputs_give_a_tree_and_the_networks_errors_pass():
    model = indt.ForestRegressor(1).fit(X, VALUE)
    width = model.encode().targets.shape[1]
    for fill in np.nan, np.inf, 0:
        assert not model.decode(lambda at: np.full((len(at), width), fill)).exact
    with pytest.raises(ValueError, match=f"a row of {width} outputs"):
        model.decode(lambda at: at)
    with pytest.raises(ZeroDivisionError):
        model.decode(lambda at: 1 / 0)
    for call, message in [(lambda: model.encode(1), "from 0 to 0"), (lambda: model.fit_networks(depth=2), "`depth`"),
                          (lambda: model.fit_networks("meta", networks="one"), '`method="single"`')]:
        with pytest.raises(ValueError, match=message):
            call()


def test_the_example_runs(capsys):
    runpy.run_path(str(ROOT / "resources" / "python" / "siren_or_relu.py"))
    lines = [line for line in capsys.readouterr().out.splitlines() if line.endswith("nodes exact")]
    assert [line.partition(",")[0] for line in lines] == ["SIREN", "ReLU"] * 2
