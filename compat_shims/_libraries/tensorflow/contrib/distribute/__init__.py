"""`tf.contrib.distribute`, `tpu` and `cluster_resolver`."""

from compat_shims._libraries.tensorflow.contrib.rows import ESTIMATOR, V1, in_estimator, mirrors, moved, written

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

ROWS = [
    *moved("tpu", V1 + ".tpu", _TPU),
    *moved("tpu", V1 + ".tpu.experimental", "DeviceAssignment Topology"),
    *moved("tpu", "tf.python.tpu.ops.tpu_ops", _TPU_OPS),
    *moved("tpu", "tf.python.tpu.training_loop", "repeat while_loop"),
    *moved("tpu", "tf.python.tpu.tpu_feed", "InfeedQueue"),
    *moved("tpu", ESTIMATOR + ".tpu", "InputPipelineConfig RunConfig TPUConfig TPUEstimator TPUEstimatorSpec"),
    *moved("tpu.python.tpu", "tf.python.tpu", _TPU_MODULES),
    *in_estimator("tpu.python.tpu", "tpu", "tpu_config tpu_context tpu_estimator"),
    *moved("tpu.python.ops", "tf.python.tpu.ops", "tpu_ops"),
    *moved("cluster_resolver", V1 + ".distribute.cluster_resolver", _RESOLVERS),
    *mirrors("cluster_resolver", "python.training", "python.training.tpu_cluster_resolver"),
    *moved("distribute", V1 + ".distribute", _DISTRIBUTE),
    *written(
        "distribute", f"{__name__}.mirrored_strategy", "MirroredStrategy", f"use {V1}.distribute.MirroredStrategy"
    ),
]
