"""The parts of `tf.contrib` that are mostly other names for what TensorFlow still has."""

from compat_shims._libraries.tensorflow.contrib._parts.rows import V1, Mirror, mirrors, moved, whole, written

_EAGER = """
    GradientTape TensorSpec custom_gradient enable_eager_execution executing_eagerly in_eager_mode=executing_eagerly
    function make_template py_func=py_function
"""
_CONTEXT = """
    ASYNC SYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN async_clear_error async_wait
    execution_mode num_gpus set_execution_mode
"""
_GRADIENTS = """
    gradients_function implicit_gradients=implicit_grad implicit_value_and_gradients=implicit_val_and_grad
    value_and_gradients_function=val_and_grad_function
"""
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

ROWS = [
    *moved("eager", V1, _EAGER),
    *moved("eager", V1 + ".train", "Checkpoint"),
    *moved("eager", "tf.python.eager.context", _CONTEXT),
    *moved("eager", "tf.python.eager.backprop", _GRADIENTS),
    *moved("eager", "tf.python.ops.resource_variable_ops", "Variable=ResourceVariable"),
    *moved("eager", "tf.python.ops.variable_scope", "EagerVariableStore"),
    *moved("eager", "tf.__internal__.tracking", "Checkpointable=AutoTrackable"),
    *written("eager", "eager", "Iterator", "iterate over the dataset itself"),
    *written("eager", "eager", "Saver", "use tf.train.Checkpoint"),
    *written("eager", "eager", "defun", "use tf.function"),
    *written("eager.metrics", "eager_metrics", "Mean Accuracy", "use keras.metrics"),
    *mirrors("eager", "python.tfe"),
    Mirror("tf.contrib.eager.python.tfe.metrics", "tf.contrib.eager.metrics"),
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
    *moved("nn", V1 + ".nn", "conv1d_transpose"),
    *moved("nn", "tf.python.ops.nn_ops", "nth_element"),
    *written("nn", "activations", "alpha_dropout", "use keras.layers.AlphaDropout"),
    *written("sparsemax", "activations", "sparsemax", "use keras.activations.sparsemax"),
    *moved("compiler.jit", V1 + ".xla.experimental", "experimental_jit_scope=jit_scope"),
    *moved("compiler.xla", V1 + ".xla.experimental", "compile"),
    *moved("checkpoint", "tf.python.trackable.data_structures", "List Mapping NoDependency"),
    *moved("checkpoint", V1 + ".train", "CheckpointManager"),
    *moved("nccl", "tf.python.ops.nccl_ops", "all_max all_min all_prod all_sum broadcast reduce_sum"),
    *moved("proto", V1 + ".io", "decode_proto encode_proto"),
    *moved("staging", "tf.python.ops.data_flow_ops", "StagingArea"),
    *written("tensorboard.plugins", "projector", "projector", "use tensorboard.plugins.projector"),
]
