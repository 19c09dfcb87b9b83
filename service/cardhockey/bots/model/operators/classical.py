"""The operators of `ai.onnx.ml` in which scikit-learn's linear models and trees are written."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from cardhockey.bots.model.kernels import ADD, MAX, SIGMOID, SQRT
from cardhockey.bots.model.operators.arithmetic import arg_max, softmax
from cardhockey.bots.model.operators.shapes import gather
from cardhockey.bots.model.tensors import (
    FLOAT,
    INT64,
    Tensor,
    apply,
    checked_size,
    each,
    folded,
    joined,
    product,
    tensor,
    vector,
)

_TRANSFORMS: dict[str, Callable[[Tensor], Tensor]] = {
    "NONE": lambda scores: scores,
    "LOGISTIC": lambda scores: apply(SIGMOID, scores),
    "SOFTMAX": softmax,
}
_NORMS: dict[str, Callable[[Tensor], Tensor]] = {
    "L1": lambda x: folded(ADD, abs(x), [-1]),
    "L2": lambda x: apply(SQRT, folded(ADD, x * x, [-1])),
    "MAX": lambda x: folded(MAX, x, [-1]),
}
_BRANCHES: dict[str, Callable[[float, float], bool] | None] = {
    "BRANCH_LEQ": operator.le,
    "BRANCH_LT": operator.lt,
    "BRANCH_GTE": operator.ge,
    "BRANCH_GT": operator.gt,
    "BRANCH_EQ": operator.eq,
    "BRANCH_NEQ": operator.ne,
    "LEAF": None,
}
_AGGREGATES = ("SUM", "AVERAGE")


def scaler(x: Tensor, *, offset: Sequence[float] = (0,), scale: Sequence[float] = (1,)) -> Tensor:
    return (x.cast(FLOAT) - vector(offset)) * vector(scale)


def normalizer(x: Tensor, *, norm: str = "MAX") -> Tensor:
    x = x.cast(FLOAT)
    return x / each(lambda size: size or 1, FLOAT, _NORMS[norm](x))


def array_feature_extractor(x: Tensor, indices: Tensor) -> Tensor:
    rows = x if len(x.shape) > 1 else x.reshaped((1, -1))
    return gather(rows, indices.reshaped((len(indices.data),)), axis=-1)


def _rows(x: Tensor) -> Tensor:
    return x.cast(FLOAT).reshaped((-1, x.shape[-1]))


def _check(name: str, value: str, known: Any) -> None:
    if value not in known:
        raise ValueError(f"Model lacks the {name} {value}")


@dataclass(kw_only=True)
class _Scoring:
    post_transform: str = "NONE"

    def __post_init__(self) -> None:
        _check("post_transform", self.post_transform, _TRANSFORMS)

    def transformed(self, scores: Tensor) -> Tensor:
        return _TRANSFORMS[self.post_transform](scores)

    def classified(self, scores: Tensor, labels: Sequence[int]) -> list[Tensor]:
        """The best label of each row, and the scores."""
        best = arg_max(scores, axis=1, keepdims=0)
        return [gather(vector(labels, INT64), best), self.transformed(scores)]


@dataclass(kw_only=True)
class _Linear(_Scoring):
    coefficients: Sequence[float]
    intercepts: Sequence[float] = (0,)

    def prepare(self, targets: int) -> None:
        self._weights = vector(self.coefficients).reshaped((targets, -1))

    def scores(self, x: Tensor) -> Tensor:
        return product(_rows(x), self._weights.transposed, vector(self.intercepts))


@dataclass(kw_only=True)
class LinearRegressor(_Linear):
    targets: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.prepare(self.targets)

    def __call__(self, x: Tensor) -> Tensor:
        return self.transformed(self.scores(x))


@dataclass(kw_only=True)
class LinearClassifier(_Linear):
    classlabels_ints: Sequence[int]
    multi_class: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.prepare(len(self.classlabels_ints))

    def __call__(self, x: Tensor) -> list[Tensor]:
        return self.classified(self.scores(x), self.classlabels_ints)


@dataclass(kw_only=True)
class _Forest(_Scoring):
    """Each `nodes_` attribute has an item for each node of each tree."""

    nodes_treeids: Sequence[int]
    nodes_nodeids: Sequence[int]
    nodes_modes: Sequence[str]
    nodes_featureids: Sequence[int]
    nodes_truenodeids: Sequence[int]
    nodes_falsenodeids: Sequence[int]
    nodes_values: Sequence[float] = ()
    nodes_values_as_tensor: Tensor | None = None
    nodes_missing_value_tracks_true: Sequence[int] = ()
    nodes_hitrates: Any = None
    nodes_hitrates_as_tensor: Any = None
    base_values: Sequence[float] = ()
    base_values_as_tensor: Tensor | None = None

    def prepare(
        self, trees: Sequence[int], leaves: Sequence[int], targets: Sequence[int], weights: Any
    ) -> None:
        """Each of these has an item for each weight that a leaf adds to a target."""
        for mode in set(self.nodes_modes):
            _check("mode", mode, _BRANCHES)
        places: dict[int, dict[int, int]] = defaultdict(dict)
        for place, tree, node in zip(count(), self.nodes_treeids, self.nodes_nodeids):
            places[tree][node] = place
        self._trees = [(next(iter(nodes.values())), nodes) for nodes in places.values()]
        self._votes: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for tree, leaf, target, weight in zip(trees, leaves, targets, weights, strict=True):
            if weight:
                self._votes[places[tree][leaf]].append((target, weight))
        self._base = self.base_values_as_tensor or vector(self.base_values or [0])

    def totals(self, x: Tensor, targets: int) -> Tensor:
        rows = _rows(x)
        totals = [0.0] * checked_size((rows.shape[0], targets))
        for number in range(rows.shape[0]):
            row = [0.0] * targets
            for leaf in self._leaves(rows[number].data.tolist()):
                for target, weight in self._votes.get(leaf, ()):
                    row[target] += weight
            totals[number * targets : (number + 1) * targets] = row
        return tensor((rows.shape[0], targets), totals)

    def _leaves(self, row: Sequence[float]) -> list[int]:
        modes, features = self.nodes_modes, self.nodes_featureids
        yes, no = self.nodes_truenodeids, self.nodes_falsenodeids
        missing_is_yes, tensor = self.nodes_missing_value_tracks_true, self.nodes_values_as_tensor
        thresholds = tensor.data if tensor else self.nodes_values
        leaves = []
        for at, places in self._trees:
            for _ in places:
                if not (test := _BRANCHES[modes[at]]):
                    break
                value = row[features[at]]
                is_missing = value != value and missing_is_yes and missing_is_yes[at]
                at = places[yes[at] if is_missing or test(value, thresholds[at]) else no[at]]
            else:
                raise ValueError("one of its trees has a cycle")
            leaves.append(at)
        return leaves


@dataclass(kw_only=True)
class TreeEnsembleRegressor(_Forest):
    n_targets: int
    target_treeids: Sequence[int]
    target_nodeids: Sequence[int]
    target_ids: Sequence[int]
    target_weights: Sequence[float] = ()
    target_weights_as_tensor: Tensor | None = None
    aggregate_function: str = "SUM"

    def __post_init__(self) -> None:
        super().__post_init__()
        _check("aggregate_function", self.aggregate_function, _AGGREGATES)
        weights = self.target_weights_as_tensor or self.target_weights
        self.prepare(self.target_treeids, self.target_nodeids, self.target_ids, weights)

    def __call__(self, x: Tensor) -> Tensor:
        totals = self.totals(x, self.n_targets)
        if self.aggregate_function == "AVERAGE":
            totals /= len(self._trees)
        return self.transformed(totals + self._base)


@dataclass(kw_only=True)
class TreeEnsembleClassifier(_Forest):
    classlabels_int64s: Sequence[int]
    class_treeids: Sequence[int]
    class_nodeids: Sequence[int]
    class_ids: Sequence[int]
    class_weights: Sequence[float] = ()
    class_weights_as_tensor: Tensor | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        weights = self.class_weights_as_tensor or self.class_weights
        self.prepare(self.class_treeids, self.class_nodeids, self.class_ids, weights)
        # Between two classes, the trees give one score: the second's margin or its probability.
        self._has_one_score = len(self.classlabels_int64s) == 2 and len(set(self.class_ids)) == 1
        self._is_probability = self.post_transform == "NONE" and min(weights) >= 0

    def __call__(self, x: Tensor) -> list[Tensor]:
        scores = self.totals(x, len(self.classlabels_int64s)) + self._base
        if self._has_one_score:
            second = gather(scores, vector(self.class_ids[:1], INT64), axis=1)
            scores = joined([-second + self._is_probability, second], 1)
        return self.classified(scores, self.classlabels_int64s)


OPERATORS: dict[str, Callable[..., Any]] = {
    "ArrayFeatureExtractor": array_feature_extractor,
    "LinearClassifier": LinearClassifier,
    "LinearRegressor": LinearRegressor,
    "Normalizer": normalizer,
    "Scaler": scaler,
    "TreeEnsembleClassifier": TreeEnsembleClassifier,
    "TreeEnsembleRegressor": TreeEnsembleRegressor,
    "ZipMap": lambda scores, *, classlabels_int64s: scores,  # which are in the labels' order
}
