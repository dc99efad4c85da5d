"""Decision trees that you can read, check and take elsewhere, and the small networks that store them.

    tree = indt.SmallTreeClassifier(max_leaves=8).fit(X, y)
    model = indt.from_model(pipeline, X, y)
    fitted = model.fit_networks(method="meta")
"""

from . import _engine
from ._calls import Note
from ._estimators import (ForestClassifier, ForestRegressor, SmallTreeClassifier, SmallTreeRegressor,
                          expected_failed_checks)
from ._explanation import Explanation
from ._importing import from_model
from ._model import Model, open
from ._networks import DecodedTree, FittedNetworks, Samples
from ._showing import show

__version__: str = _engine.version
__all__ = ["DecodedTree", "Explanation", "FittedNetworks", "ForestClassifier", "ForestRegressor", "Model", "Note",
           "Samples", "SmallTreeClassifier", "SmallTreeRegressor", "expected_failed_checks", "from_model", "open",
           "show"]
