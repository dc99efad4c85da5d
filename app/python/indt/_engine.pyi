"""The extension module, whose source is in app/python/binding."""

from typing import Any, Callable

Options = dict[str, str]
Reporter = Callable[[str, float], object] | None

version: str


class Doubles:
    def __init__(self, count: int) -> None: ...


class Frame:
    def __init__(self, name: str, rows: int) -> None: ...
    def add_numbers(self, name: str, numbers: Doubles, unit: str, utc: bool, decimals: int) -> None: ...
    def add_labels(self, name: str, codes: Any, labels: list[str], are_categories: bool) -> None: ...
    def add_unused(self, name: str) -> None: ...


class Data:
    ...


class Column:
    name: str
    categories: list[str]
    is_numeric: bool
    unit: str


class Explained:
    names: list[str]
    shown: list[int]
    cells: list[Doubles]
    contributions: Doubles
    bases: Doubles
    labels: list[int]
    unit: str
    warnings: list[str]


class Model:
    inputs: list[Column]
    target: Column
    all_columns: list[str]
    offered: list[int]
    trees: int
    nodes: int
    has_data: bool
    has_networks: bool
    is_imported: bool
    positive_class: int | None
    caveats: list[str]

    def nodes_in_words(self, tree: int) -> list[tuple[int, str, str, list[str]]]: ...
    def save(self, path: bytes) -> None: ...
    def export_bytes(self, format: str, tree: int | None) -> bytes: ...
    def export_file(self, path: bytes, format: str, tree: int | None, table: str) -> list[str]: ...
    def inputs_by_name(self, names: list[str]) -> list[int]: ...
    def inputs_by_order(self, width: int) -> list[int]: ...
    def predict(self, frame: Frame, probabilities: bool, threads: int) -> tuple[Doubles, Doubles, list[str]]: ...
    def explain(self, frame: Frame, label: str | None, threads: int, progress: Reporter) -> Explained: ...
    def original(self) -> Model: ...


class ModelInput:
    missing_marker: float | None
    seen: list[float]
    categories: list[str]
    sets: list[list[int]]
    is_numeric: bool


class SpecialCells:
    def __init__(self, low: float, high: float, seen: float) -> None: ...


class InputFold:
    codes: list[float]
    other: float
    falling: bool
    cuts: dict[float, float]
    special: list[SpecialCells]
    marker: float | None

    def __init__(self, column: int, missing: float) -> None: ...


class ImportedModel:
    inputs: list[ModelInput]
    classes: list[str]

    def __init__(self, content: bytes, rounds: str) -> None: ...
    def thresholds(self) -> dict[int, list[float]]: ...
    def add_note(self, note: str) -> None: ...
    def add_range(self, column: int, low: float, high: float, besides: list[float]) -> None: ...

    def adopt(self, data: Data, folds: dict[int, InputFold], classes: list[str], name: str, options: Options,
              progress: Reporter) -> Model: ...


def open_file(path: bytes, progress: Reporter) -> Model: ...
def open_bytes(content: bytes) -> Model: ...
def read_frame(frame: Frame, options: Options) -> tuple[Data, list[str]]: ...
def grow_forest(data: Data, options: Options, progress: Reporter) -> Model: ...
def find_small_tree(data: Data, options: Options, progress: Reporter) -> tuple[Model, str]: ...
def summarize(model: Model, options: Options, progress: Reporter) -> tuple[Model, str]: ...
def fit_networks(model: Model, options: Options, progress: Reporter) -> tuple[Model, list[str]]: ...
def figures(model: Model) -> dict[str, float]: ...
def exactness(model: Model) -> tuple[int, int]: ...
def weights(model: Model) -> dict[str, tuple[str, list[int], bytes]]: ...
def encode(model: Model, tree: int, options: Options) -> tuple[list[int], Doubles, Doubles, tuple[int, int]]: ...


def decode(model: Model, network: Callable[[Doubles, int], Any], tree: int,
           options: Options) -> tuple[Model, list[tuple[int, str, str, str, float, int]]]: ...
