"""`tf.contrib.tpu`, `cluster_resolver`, `distribute`, `estimator`, `factorization` and `predictor`."""

from typing import Any, List

from compat_shims._libraries.tensorflow.contrib._parts.rows import GONE, V1, mirrors, moved, written
from compat_shims._libraries.tensorflow.estimator._names import PACKAGE
from compat_shims.shim import Alias

_TPU = """
    CrossShardOptimizer batch_parallel bfloat16_scope core cross_replica_sum initialize_system outside_compilation
    replicate rewrite shard shutdown_system
"""
_TPU_OPS = """
    infeed_dequeue infeed_dequeue_tuple infeed_enqueue infeed_enqueue_tuple outfeed_dequeue outfeed_dequeue_tuple
    outfeed_enqueue outfeed_enqueue_tuple
"""
_TPU_MODULES = "bfloat16 tpu tpu_feed tpu_function tpu_optimizer training_loop device_assignment topology"
_RESOLVERS = """
    ClusterResolver GCEClusterResolver KubernetesClusterResolver SimpleClusterResolver SlurmClusterResolver
    TFConfigClusterResolver TPUClusterResolver UnionClusterResolver=UnionResolver
"""
_DISTRIBUTE = """
    CrossDeviceOps DistributionStrategy=Strategy OneDeviceStrategy ReplicaContext get_loss_reduction
    get_distribution_strategy=get_strategy get_replica_context get_strategy has_distribution_strategy=has_strategy
    has_strategy in_cross_replica_context
"""
_EXPERIMENTAL = """
    InMemoryEvaluatorHook build_raw_supervised_input_receiver_fn call_logit_fn dnn_logit_fn_builder
    linear_logit_fn_builder make_early_stopping_hook make_stop_at_checkpoint_step_hook stop_if_higher_hook
    stop_if_lower_hook stop_if_no_decrease_hook stop_if_no_increase_hook
"""
_ESTIMATOR = V1 + ".estimator"


def _inside(path: str, module: str, names: str) -> List[Any]:
    """Until 2.16 `tf.python.estimator` is there, but passes on only some of the package's modules."""
    homes = (f"tf.python.estimator.{module}", f"{PACKAGE}.{module}")
    return [Alias(f"tf.contrib.{path}.{name}", [f"{home}.{name}" for home in homes], **GONE) for name in names.split()]


ROWS = [
    *moved("tpu", V1 + ".tpu", _TPU),
    *moved("tpu", V1 + ".tpu.experimental", "DeviceAssignment Topology"),
    *moved("tpu", "tf.python.tpu.ops.tpu_ops", _TPU_OPS),
    *moved("tpu", "tf.python.tpu.training_loop", "repeat while_loop"),
    *moved("tpu", "tf.python.tpu.tpu_feed", "InfeedQueue"),
    *moved("tpu", _ESTIMATOR + ".tpu", "InputPipelineConfig RunConfig TPUConfig TPUEstimator TPUEstimatorSpec"),
    *moved("tpu.python.tpu", "tf.python.tpu", _TPU_MODULES),
    *_inside("tpu.python.tpu", "tpu", "tpu_config tpu_context tpu_estimator"),
    *moved("tpu.python.ops", "tf.python.tpu.ops", "tpu_ops"),
    *moved("cluster_resolver", V1 + ".distribute.cluster_resolver", _RESOLVERS),
    *mirrors("cluster_resolver", "python.training", "python.training.tpu_cluster_resolver"),
    *moved("distribute", V1 + ".distribute", _DISTRIBUTE),
    *written("distribute", "strategies", "MirroredStrategy", f"use {V1}.distribute.MirroredStrategy"),
    *moved("estimator", _ESTIMATOR, "add_metrics"),
    *moved("estimator", _ESTIMATOR + ".experimental", _EXPERIMENTAL),
    *_inside("estimator", "early_stopping", "read_eval_metrics"),
    *_inside("estimator", "canned.saved_model_estimator", "SavedModelEstimator"),
    *written(
        "estimator",
        "estimator_extras",
        "binary_classification_head multi_class_head regression_head",
        "use tf.estimator.BinaryClassHead, MultiClassHead or RegressionHead",
    ),
    *written("estimator", "estimator_extras", "clip_gradients_by_norm", "call tf.clip_by_global_norm on the gradients"),
    *written("estimator", "estimator_extras", "forward_features", "add the features to the model_fn's predictions"),
    *written(
        "estimator",
        "estimator_extras",
        "replicate_model_fn TowerOptimizer",
        "put a tf.distribute.MirroredStrategy in the estimator's RunConfig",
    ),
    *moved("factorization", _ESTIMATOR + ".experimental", "KMeansClustering=KMeans"),
    *moved("factorization", "tf.python.ops.clustering_ops", "KMeans COSINE_DISTANCE SQUARED_EUCLIDEAN_DISTANCE"),
    *moved("factorization", "tf.python.ops.clustering_ops", "KMEANS_PLUS_PLUS_INIT RANDOM_INIT"),
    *written("predictor", "predictor", "from_saved_model from_estimator", "use tf.saved_model.load(path).signatures"),
]
