"""TensorFlow 2 runs eagerly, and TensorFlow 1 built a graph for a session to run."""

from typing import Any, Dict

from compat_shims.shim import Adapt, Clue, Hazard, Patch, Rewrite, Verdict

_FOR_EACH_FILE: Dict[str, Any] = {"per_file": True, "versions": ">=2.0"}
_DISABLERS = (
    "tf.compat.v1.disable_eager_execution",
    "tf.compat.v1.disable_v2_behavior",
    "tf.python.framework.ops.disable_eager_execution",
)
_SWITCHES_MODE = "switches the execution mode"

# The first entry decides the mode, and those after it depend on that.
SHIMS = [
    Patch(
        "tf.graph_mode",
        f"{__name__}.mode_choice:consider",
        reason="TensorFlow 2 executes eagerly, with resource variables and new control flow.",
        fix="import tensorflow.compat.v1 as tf, and call tf.disable_v2_behavior() before anything else",
        symptom="is not compatible with eager execution",
        **_FOR_EACH_FILE,
    ),
    Patch(
        "tf.eager_sessions",
        f"{__name__}.eager_sessions:allow",
        written_before="2.0",
        fidelity="approximate",
        reason="This code runs eagerly, so an operation is computed once, when it is written, and not at each run.",
        fix="remove the session and the graph, and read a tensor with .numpy()",
        symptom="The Session graph is empty",
        **_FOR_EACH_FILE,
    ),
    Patch(
        "tf.Tensor.equality",
        f"{__name__}.mode_choice:compare_elements_for_modern_code",
        reason="In graph mode == asks whether two tensors are the same object; TensorFlow 2 code means their elements.",
        fix="write tf.equal or tf.not_equal",
        **_FOR_EACH_FILE,
    ),
    Adapt(
        "tf.compat.v1.summary.FileWriter",
        f"{__name__}.eager_sessions:write_summaries",
        changed="2.0",
        reason="FileWriter refuses to be made while executing eagerly.",
        fix="use tf.summary.create_file_writer",
        for_old_code=True,
        symptom="FileWriter is not compatible with eager execution",
    ),
    Adapt(
        "keras.src.optimizers.optimizer._BaseOptimizer._serialize_hyperparameter",
        f"{__name__}.mode_choice:read_initial_value",
        versions=">=2.13,<3",
        reason="In graph mode Keras 2 swaps an optimizer for its legacy twin, but cannot read the learning rate there.",
        fix="use keras.optimizers.legacy",
        armed_by="tf.graph_mode",
        symptom="numpy() is only available when eager execution is enabled",
    ),
    *(
        Adapt(
            name,
            f"{__name__}.mode_choice:keep_keras_eager",
            changed="2.16",
            reason="Keras 3 cannot train or predict in graph mode.",
            fix="remove the call",
            symptom="only supports Python-style iteration in eager mode",
        )
        for name in _DISABLERS
    ),
    Clue(
        "tensorflow",
        before="2.0",
        find=f"{__name__}.graph_tests:proof_of_age",
        mentioning=("TestCase",),
        unless=_SWITCHES_MODE,
        versions=">=2",
    ),
    Clue(
        "tensorflow",
        trait=_SWITCHES_MODE,
        find=f"{__name__}.graph_tests:switches_mode",
        mentioning=("able_eager_execution", "able_v2_behavior"),
        versions=">=2",
    ),
    Rewrite("tensorflow", f"{__name__}.mode_advice:ask_for_graph_mode", at_imports=True),
    Hazard("tensorflow", f"{__name__}.mode_advice:find_wrong_mode", ">=2"),
    Verdict("tensorflow", "mode", "Execution mode", f"{__name__}.mode_advice:execution_mode"),
]
