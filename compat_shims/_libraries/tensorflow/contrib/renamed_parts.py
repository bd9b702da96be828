"""The parts of `tf.contrib` that are only other names for what TensorFlow or TensorBoard still has."""

from functools import partial

from compat_shims._libraries.tensorflow.contrib.rows import GONE, V1, mirrors, moved, whole
from compat_shims.shim import Fallback
from compat_shims.toolkit import require

_SUMMARY = """
    SummaryWriter all_summary_ops=all_v2_summary_ops always_record_summaries audio create_file_writer
    create_summary_file_writer=create_file_writer eval_dir flush generic graph=graph_v1 histogram image import_event
    initialize never_record_summaries record_summaries_every_n_global_steps scalar should_record_summaries
    summary_writer_initializer_op
"""
_STATELESS = """
    stateless_random_uniform=stateless_uniform stateless_random_normal=stateless_normal stateless_truncated_normal
    stateless_multinomial
"""
_OLD_SUMMARIES = "audio_summary histogram_summary image_summary merge_all_summaries merge_summary scalar_summary"
_KERAS = """
    activations applications backend callbacks constraints datasets initializers layers losses metrics models optimizers
    preprocessing regularizers utils wrappers
"""
_PROJECTOR = "tensorboard.plugins.projector"

ROWS = [
    *moved("summary", "tf.python.ops.summary_ops_v2", _SUMMARY),
    *mirrors("summary", "summary"),
    *moved("keras", "tf.keras", _KERAS),
    *mirrors("keras", "api.keras", "python.keras"),
    whole("signal", V1 + ".signal"),
    whole("autograph", V1 + ".autograph"),
    whole("lite", V1 + ".lite"),
    *moved("stateless", V1 + ".random", _STATELESS),
    *moved("deprecated", "tf.python.ops.logging_ops", _OLD_SUMMARIES),
    *moved("util", V1, "make_ndarray make_tensor_proto constant_value=get_static_value"),
    *moved("util", "tf.python.framework.meta_graph", "ops_used_by_graph_def stripped_op_list_for_graph"),
    *moved("compiler.jit", V1 + ".xla.experimental", "experimental_jit_scope=jit_scope"),
    *moved("compiler.xla", V1 + ".xla.experimental", "compile"),
    *moved("checkpoint", "tf.python.trackable.data_structures", "List Mapping NoDependency"),
    *moved("checkpoint", V1 + ".train", "CheckpointManager"),
    *moved("nccl", "tf.python.ops.nccl_ops", "all_max all_min all_prod all_sum broadcast reduce_sum"),
    *moved("proto", V1 + ".io", "decode_proto encode_proto"),
    *moved("staging", "tf.python.ops.data_flow_ops", "StagingArea"),
    Fallback("tf.contrib." + _PROJECTOR, build=partial(require, _PROJECTOR), fix="use " + _PROJECTOR, **GONE),
]
