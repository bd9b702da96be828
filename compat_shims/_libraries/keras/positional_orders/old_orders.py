"""The old orders. Where Keras 2 had several, the type of the first argument that moved tells them apart."""

from typing import Any, Callable, NamedTuple, Sequence

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, is_running, refusal

Test = Callable[[Sequence[Any], age.CodeAge], bool]


class _Order(NamedTuple):
    """`names` follow the `unmoved` arguments, if those after them pass the test, on the installed `versions`."""

    kinds: str
    unmoved: int
    names: str
    test: Test = lambda values, made: True
    versions: str = ">=3"


def _is_count(value: Any) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def _is_activation(place: int) -> Test:
    return lambda values, made: any(
        each is None or isinstance(each, str) or callable(each) for each in values[place:][:1]
    )


def _is_text(values: Sequence[Any], made: age.CodeAge) -> bool:
    return isinstance(values[0], str)


def _has_implementation(values: Sequence[Any], made: age.CodeAge) -> bool:
    return _is_count(values[0])


def _is_first_version(values: Sequence[Any], made: age.CodeAge) -> bool:
    """TensorFlow 2 put time_major among the last flags."""
    return _is_count(values[0]) and len(values) > 5 and made.is_before("2.4", "The order of a recurrent layer's flags")


def _lacks_return_state(values: Sequence[Any], made: age.CodeAge) -> bool:
    return len(values) > 1 and made.precedes("2.4", "The order of ConvLSTM2D's flags")


def _lacks_class_id(values: Sequence[Any], made: age.CodeAge) -> bool:
    return isinstance(values[0], str) or made.precedes("2.3", "")


def _has_renorm(values: Sequence[Any], made: age.CodeAge) -> bool:
    return len(values) > 1 or (values[0] and made.precedes("2.12", "BatchNormalization's fourteenth argument"))


_ANY = ">=2.6"
_ENDING = "bias_regularizer activity_regularizer kernel_constraint bias_constraint"
_KERNEL = f"kernel_initializer bias_initializer kernel_regularizer {_ENDING}"
_CONVOLUTION = f"activation use_bias {_KERNEL}"
_FLAGS = "return_sequences return_state go_backwards stateful"
_RENORM = "renorm renorm_clipping renorm_momentum fused trainable virtual_batch_size adjustment name"
_ORDERS = (
    _Order("Conv1D Conv2D Conv3D", 6, _CONVOLUTION, _is_activation(0), _ANY),
    _Order("Conv3DTranspose", 4, f"output_padding data_format {_CONVOLUTION}", _is_activation(2), _ANY),
    _Order("Conv3DTranspose", 4, f"output_padding data_format dilation_rate {_CONVOLUTION}"),
    _Order("DepthwiseConv2D", 5, _CONVOLUTION.replace("kernel", "depthwise"), _is_activation(0), _ANY),
    _Order(
        "ConvLSTM2D", 20, "return_sequences go_backwards stateful dropout recurrent_dropout", _lacks_return_state, _ANY
    ),
    _Order("ConvLSTM1D ConvLSTM2D ConvLSTM3D", 20, f"{_FLAGS} dropout recurrent_dropout"),
    _Order("GRU", 16, f"implementation {_FLAGS} unroll reset_after", _is_first_version, _ANY),
    _Order("GRU", 16, f"implementation {_FLAGS} unroll time_major reset_after", _has_implementation, _ANY),
    _Order("GRU", 16, f"{_FLAGS} unroll time_major reset_after"),
    _Order("LSTM", 17, f"implementation {_FLAGS} unroll", _is_first_version, _ANY),
    _Order("LSTM", 17, f"implementation {_FLAGS} time_major unroll", _has_implementation, _ANY),
    _Order("LSTM", 17, f"{_FLAGS} time_major unroll"),
    _Order("GRUCell", 15, "implementation reset_after", _has_implementation, _ANY),
    _Order("GRUCell", 15, "reset_after"),
    _Order("LSTMCell", 16, "implementation", _has_implementation, _ANY),
    _Order("RNN", 6, "time_major"),
    _Order("Embedding", 4, "activity_regularizer embeddings_constraint mask_zero input_length sparse"),
    _Order("EinsumDense", 8, "activity_regularizer kernel_constraint bias_constraint"),
    _Order("MultiHeadAttention", 7, _KERNEL),
    _Order("BatchNormalization", 13, _RENORM, _has_renorm, ">=2.12"),
    _Order("BatchNormalization", 13, "synchronized"),
    _Order("LayerNormalization", 10, "trainable name", versions=_ANY),
    _Order("StringLookup", 6, "encoding invert output_mode sparse pad_to_max_tokens", _is_text),
    _Order("dot", 2, "normalize"),
    _Order("losses.BinaryCrossentropy losses.CategoricalCrossentropy", 2, "reduction name", _is_text, _ANY),
    _Order("losses.SparseCategoricalCrossentropy", 1, "reduction name", _is_text, _ANY),
    _Order("losses.SparseCategoricalCrossentropy", 3, "name"),
    _Order("losses.sparse_categorical_crossentropy metrics.sparse_categorical_crossentropy", 3, "axis ignore_class"),
    _Order(
        "metrics.SparseCategoricalCrossentropy",
        3,
        "axis",
        lambda values, made: len(values) == 1 and made.precedes("2.10", "The metric's fourth argument"),
        ">=2.10",
    ),
    _Order("metrics.SensitivityAtSpecificity metrics.SpecificityAtSensitivity", 2, "name dtype", _lacks_class_id, _ANY),
    _Order("callbacks.BackupAndRestore", 2, "delete_checkpoint save_before_preemption"),
)


def name_arguments(call: Call) -> Any:
    kind = call.shim.wraps.partition(".")[2].replace("layers.", "")
    for order in _ORDERS:
        values, names = call.args[order.unmoved :], order.names.split()
        if 0 < len(values) <= len(names) and kind in order.kinds.split() and is_running("keras", order.versions):
            made = age.current()
            if made.precedes("3.0", f"The order of {kind}'s arguments") and order.test(values, made):
                call.note("Reading the positional arguments in Keras 2's order.", because=made.because())
                for name in set(names[: len(values)]) & set(call.kwargs):
                    raise refusal(call, f"got multiple values for argument {name!r}")
                call.args = call.args[: order.unmoved]
                call.kwargs.update(zip(names, values))
                break
    return call.proceed()
