"""`tf.contrib.learn`, and the tutorials' MNIST reader that was built on it."""

from typing import Any, Dict

from compat_shims._libraries.tensorflow.contrib.rows import GONE, V1, Mirror, mirrors, moved, written
from compat_shims.shim import Fallback

_MNIST = "DataSet dense_to_one_hot extract_images extract_labels load_mnist read_data_sets"
_LOAD_MNIST = "use keras.datasets.mnist.load_data"
_CSV = "Dataset Datasets load_csv_with_header load_csv_without_header maybe_download"
_TEXT = "CategoricalVocabulary VocabularyProcessor tokenizer"
_CANNED = "DNNClassifier DNNRegressor LinearClassifier LinearRegressor"
_PORT = f"use {V1}.estimator"
_TRAIN_AND_EVALUATE = f"use {V1}.estimator.train_and_evaluate"
_ONE_MACHINE: Dict[str, Any] = {
    "fidelity": "approximate",
    "reason": "It trains on one machine, and evaluates once at the end rather than at each checkpoint.",
}
_INNER = "tf.contrib.learn.python.learn"

ROWS = [
    *written("learn.datasets.mnist", f"{__name__}.mnist", _MNIST, _LOAD_MNIST),
    *written("learn.datasets", f"{__name__}.mnist", "load_dataset", _LOAD_MNIST),
    *written("learn.datasets.base", f"{__name__}.csv_files", _CSV, "use numpy.loadtxt"),
    *written("learn.preprocessing", f"{__name__}.vocabulary", _TEXT, "use keras.layers.TextVectorization"),
    *written("learn", f"{__name__}.specs", "ModeKeys ModelFnOps MetricSpec", _PORT),
    *written("learn", f"{__name__}.base_estimator", "RunConfig", _PORT),
    *written(
        "learn",
        f"{__name__}.base_estimator",
        "Estimator SKCompat",
        _PORT,
        fidelity="approximate",
        reason="It is built on tf.estimator, and arrays are shuffled in another order.",
    ),
    *written(
        "learn",
        f"{__name__}.array_input",
        "infer_real_valued_columns_from_input",
        "use tf.feature_column.numeric_column",
    ),
    *written(
        "learn",
        f"{__name__}.canned",
        _CANNED,
        _PORT,
        fidelity="approximate",
        reason="It is built on tf.estimator and tf.feature_column: old checkpoints do not restore, arrays are shuffled "
        "in another order, and evaluation reports tf.estimator's metrics.",
    ),
    *written("learn", f"{__name__}.experiment", "Experiment", _TRAIN_AND_EVALUATE, **_ONE_MACHINE),
    *written("learn.learn_runner", f"{__name__}.experiment", "run", _TRAIN_AND_EVALUATE),
    *moved("learn", V1 + ".train", "NanLossDuringTrainingError"),
    *moved("learn.io", V1 + ".estimator.inputs", "numpy_input_fn pandas_input_fn"),
    *mirrors("learn", "python.learn", "python.learn.estimators"),
    *mirrors("learn", *("python.learn.estimators." + each for each in ("estimator", "model_fn", "run_config"))),
    *mirrors("learn", "python.learn.experiment", "python.learn.metric_spec"),
    *mirrors("learn.preprocessing", "text"),
    *(
        Mirror(f"{_INNER}.{each}", "tf.contrib.learn." + each)
        for each in ("datasets", "datasets.base", "datasets.mnist", "learn_runner", "preprocessing")
    ),
    *(
        Mirror(f"{_INNER}.preprocessing.{each}", "tf.contrib.learn.preprocessing")
        for each in ("text", "categorical_vocabulary")
    ),
    Fallback(
        "tf.examples.tutorials.mnist.input_data.read_data_sets",
        f"{__name__}.mnist:read_data_sets",
        fix=_LOAD_MNIST,
        **GONE,
    ),
]
