"""`tf.contrib.eager`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, Mirror, mirrors, moved, written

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

ROWS = [
    *moved("eager", V1, _EAGER),
    *moved("eager", V1 + ".train", "Checkpoint"),
    *moved("eager", "tf.python.eager.context", _CONTEXT),
    *moved("eager", "tf.python.eager.backprop", _GRADIENTS),
    *moved("eager", "tf.python.ops.resource_variable_ops", "Variable=ResourceVariable"),
    *moved("eager", "tf.python.ops.variable_scope", "EagerVariableStore"),
    *moved("eager", "tf.__internal__.tracking", "Checkpointable=AutoTrackable"),
    *written("eager", f"{__name__}.iterator_saver_defun", "Iterator", "iterate over the dataset itself"),
    *written("eager", f"{__name__}.iterator_saver_defun", "Saver", "use tf.train.Checkpoint"),
    *written("eager", f"{__name__}.iterator_saver_defun", "defun", "use tf.function"),
    *written("eager.metrics", f"{__name__}.running_means", "Mean Accuracy", "use keras.metrics"),
    *mirrors("eager", "python.tfe"),
    Mirror("tf.contrib.eager.python.tfe.metrics", "tf.contrib.eager.metrics"),
]
