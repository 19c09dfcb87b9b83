"""What PyTorch and scikit-learn export, against onnxruntime and against the sandbox."""

import warnings
from importlib.util import find_spec
from zlib import crc32

import numpy as np
import pytest
from onnx import TensorProto
from onnxruntime import InferenceSession
from skl2onnx import to_onnx
from sklearn import ensemble, linear_model, neural_network, preprocessing, svm
from sklearn.pipeline import make_pipeline

from cardhockey.bots import Model
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.submissions.rules.packages import read_package
from tests.bots.model.graphs import saved
from tests.needs import missing
from tests.runners.uploads import bot, first_answer, zipped

pytestmark = pytest.mark.slow

X = np.random.default_rng(0).normal(size=(200, 6)).astype("f")
WITH_GAPS = np.where(X > 1, np.nan, X)
NUMBER = X[:, 0] * X[:, 1] + X[:, 2]
TWO, THREE = 3 + 4 * (NUMBER > 0), 10 * np.digitize(NUMBER, [-0.5, 0.5])


def scaled(norm):
    steps = preprocessing.StandardScaler(), preprocessing.Normalizer(norm)
    return make_pipeline(*steps, linear_model.LogisticRegression())


CLASSIFIERS = {
    "boosted": lambda: ensemble.GradientBoostingClassifier(n_estimators=8, random_state=0),
    "histogram": lambda: ensemble.HistGradientBoostingClassifier(max_iter=8),
    "forest": lambda: ensemble.RandomForestClassifier(5, random_state=0),
    "adaboost": lambda: ensemble.AdaBoostClassifier(n_estimators=3, random_state=0),
    "l1": lambda: scaled("l1"),
    "l2": lambda: scaled("l2"),
    "max": lambda: scaled("max"),
    "svm": lambda: svm.LinearSVC(random_state=0),
    "sgd": lambda: linear_model.SGDClassifier(loss="log_loss", alpha=0.1, random_state=0),
    "network": lambda: neural_network.MLPClassifier(9, max_iter=9, random_state=0),
}
REGRESSORS = {
    "boosted": (ensemble.GradientBoostingRegressor(n_estimators=8, random_state=0), X, NUMBER),
    "gaps": (ensemble.HistGradientBoostingRegressor(max_iter=200, max_depth=3), WITH_GAPS, NUMBER),
    "forest": (ensemble.RandomForestRegressor(3, random_state=0), X, X[:, :2]),
    "doubles": (ensemble.RandomForestRegressor(3, random_state=0), X.astype("d"), NUMBER),
    "integers": (ensemble.ExtraTreesRegressor(3, random_state=0), (3 * X).astype("q"), NUMBER),
    "ridge": (linear_model.Ridge(), X, X[:, :2]),
}


@pytest.fixture(scope="module")
def sandbox(guest):
    with Sandbox() as shared:
        yield shared


@pytest.fixture
def compare(sandbox):
    def both_ways(path, inputs):
        session, found = InferenceSession(path), Model(path).run(*inputs)
        names = [each.name for each in session.get_inputs()]
        expected = session.run(None, dict(zip(names, inputs, strict=True)))
        for own, other in zip(found, expected, strict=True):
            rows = [list(row.values()) for row in other] if isinstance(other, list) else other
            np.testing.assert_allclose(own, np.ravel(rows), rtol=1e-5, atol=2e-6)

        top = "from cardhockey.bots import Model\nfrom math import nan\nfrom zlib import crc32"
        run = f"Model({path.name!r}).run(*{[each.tolist() for each in inputs]})"
        files = {each.name: each.read_bytes() for each in path.parent.iterdir()}
        upload = zipped({"bot.py": bot(f"print(crc32(repr({run}).encode()))", top), **files})
        runner = SandboxRunner(sandbox, read_package(upload), Budget())
        assert first_answer(runner).output == f"{crc32(repr(found).encode())}\n"
        runner.close()

    return both_ways


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("labels", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_classifier_from_scikit_learn(compare, tmp_path, name, labels):
    fitted = CLASSIFIERS[name]().fit(X[:150], labels[:150])
    compare(saved(to_onnx(fitted, X[:1]), tmp_path), [X[150:]])


@pytest.mark.parametrize("name", REGRESSORS)
def test_a_regressor_from_scikit_learn(compare, tmp_path, name):
    estimator, x, y = REGRESSORS[name]
    model = to_onnx(estimator.fit(x[:150], y[:150]), x[:1])
    # skl2onnx may declare doubles where the operator gives floats, which onnxruntime refuses.
    model.graph.output[0].type.tensor_type.elem_type = TensorProto.FLOAT
    compare(saved(model, tmp_path), [x[150:]])


def test_a_tree_with_a_cycle_is_refused(tmp_path):
    model = to_onnx(ensemble.RandomForestRegressor(1, random_state=0).fit(X, NUMBER), X[:1])
    for attribute in model.graph.node[0].attribute:
        if attribute.name in ("nodes_truenodeids", "nodes_falsenodeids"):
            attribute.ints[0] = 0
    with pytest.raises(ValueError, match="one of its trees has a cycle"):
        Model(saved(model, tmp_path)).run(X[0])


@pytest.mark.parametrize(
    "name", ["policy", "dense", "convolutional", "gru", "lstm", "transformer", "attention"]
)
def test_a_network_from_pytorch(compare, tmp_path, name):
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    import torch

    from tests.bots.model.networks import NETWORKS

    torch.manual_seed(0)
    network, inputs = NETWORKS[name]()
    path, batches = tmp_path / "model.onnx", [{0: "batch"}] * len(inputs)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(network.eval(), inputs, path, dynamic_shapes=batches, verbose=False)
    compare(path, [each.numpy() for each in inputs])
