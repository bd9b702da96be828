"""`tf.contrib.estimator`, `factorization` and `predictor`."""

from compat_shims._libraries.tensorflow.contrib.rows import ESTIMATOR, in_estimator, moved, written

_EXPERIMENTAL = """
    InMemoryEvaluatorHook build_raw_supervised_input_receiver_fn call_logit_fn dnn_logit_fn_builder
    linear_logit_fn_builder make_early_stopping_hook make_stop_at_checkpoint_step_hook stop_if_higher_hook
    stop_if_lower_hook stop_if_no_decrease_hook stop_if_no_increase_hook
"""

ROWS = [
    *moved("estimator", ESTIMATOR, "add_metrics"),
    *moved("estimator", ESTIMATOR + ".experimental", _EXPERIMENTAL),
    *in_estimator("estimator", "early_stopping", "read_eval_metrics"),
    *in_estimator("estimator", "canned.saved_model_estimator", "SavedModelEstimator"),
    *written(
        "estimator",
        f"{__name__}.heads_and_wrappers",
        "binary_classification_head multi_class_head regression_head",
        "use tf.estimator.BinaryClassHead, MultiClassHead or RegressionHead",
    ),
    *written(
        "estimator",
        f"{__name__}.heads_and_wrappers",
        "clip_gradients_by_norm",
        "call tf.clip_by_global_norm on the gradients",
    ),
    *written(
        "estimator",
        f"{__name__}.heads_and_wrappers",
        "forward_features",
        "add the features to the model_fn's predictions",
    ),
    *written(
        "estimator",
        f"{__name__}.heads_and_wrappers",
        "replicate_model_fn TowerOptimizer",
        "put a tf.distribute.MirroredStrategy in the estimator's RunConfig",
    ),
    *moved("factorization", ESTIMATOR + ".experimental", "KMeansClustering=KMeans"),
    *moved("factorization", "tf.python.ops.clustering_ops", "KMeans COSINE_DISTANCE SQUARED_EUCLIDEAN_DISTANCE"),
    *moved("factorization", "tf.python.ops.clustering_ops", "KMEANS_PLUS_PLUS_INIT RANDOM_INIT"),
    *written(
        "predictor",
        f"{__name__}.predictor",
        "from_saved_model from_estimator",
        "use tf.saved_model.load(path).signatures",
    ),
]
