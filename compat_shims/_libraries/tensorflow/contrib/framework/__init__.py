"""`tf.contrib.framework`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, mirrors, moved, written

_IN_SLIM = """
    VariableDeviceChooser add_arg_scope add_model_variable arg_scope arg_scoped_arguments assert_or_get_global_step
    assign_from_checkpoint assign_from_checkpoint_fn assign_from_values assign_from_values_fn current_arg_scope
    filter_variables get_local_variables get_model_variables get_trainable_variables get_unique_variable
    get_variable_full_name get_variables get_variables_by_name get_variables_by_suffix get_variables_to_restore
    global_variable has_arg_scope local_variable model_variable variable
"""
_IN_TRAIN = """
    assert_global_step create_global_step get_global_step get_or_create_global_step init_from_checkpoint list_variables
    load_checkpoint load_variable
"""
_AT_THE_TOP = """
    TensorSpec argsort sort assert_same_float_dtype assert_scalar convert_to_tensor_or_sparse_tensor is_tensor
    reduce_sum_n=add_n
"""
_ORTHOGONAL = """
    convolutional_delta_orthogonal convolutional_orthogonal_1d convolutional_orthogonal_2d convolutional_orthogonal_3d
"""

ROWS = [
    *moved("framework", "tf_slim", _IN_SLIM),
    *moved("framework", V1 + ".train", _IN_TRAIN),
    *moved("framework", V1, _AT_THE_TOP),
    *moved("framework", "tf.python.util", "nest"),
    *moved("framework", "tf.python.util.deprecation", "deprecated deprecated_args deprecated_arg_values"),
    *moved("framework", "tf.python.framework.smart_cond", "smart_case smart_cond smart_constant_value"),
    *moved("framework", "tf.python.framework.ops", "get_name_scope prepend_name_scope strip_name_scope"),
    *moved("framework", "tf.python.framework.tensor_spec", "BoundedTensorSpec"),
    *moved("framework", "tf.python.ops.init_ops", _ORTHOGONAL),
    *moved("framework", "tf.python.ops.data_flow_ops", "RecordInput"),
    *moved("framework", "tf.python.ops.confusion_matrix", "remove_squeezable_dimensions"),
    *moved("framework", "tf_slim.ops.framework_ops", "get_graph_from_inputs"),
    *written("framework", f"{__name__}.shape_assertions", "with_shape with_same_shape", "use tf.ensure_shape"),
    *mirrors("framework", "python.ops", "python.framework"),
    *mirrors("framework", "python.framework.checkpoint_utils", "python.framework.tensor_util"),
    *moved("framework.python.ops", "tf_slim.ops", "variables ops=framework_ops"),
    *moved("framework.python.ops", "tf.python.ops", "audio_ops=gen_audio_ops"),
]
