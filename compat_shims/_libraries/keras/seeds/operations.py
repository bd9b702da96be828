"""The random operations of Keras's layers and of its backend, reading from the streams that the running layer has."""

import threading
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Iterable, Iterator, Optional

import keras
import tensorflow as tf

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.keras.seeds.streams import Stream, between
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, Change, argument, is_running, set_argument, warn


class _Running(threading.local):
    # What is left to the layer that is being called. An operation that gets None draws in today's way.
    streams: Optional[Iterator[Optional[Stream]]] = None
    is_symbolic = False
    # Whether what is drawn is thrown away.
    is_idle = False
    masks: Any = None


_running = _Running()


@contextmanager
def reading(streams: Iterable[Optional[Stream]], is_symbolic: bool = False, is_idle: bool = False) -> Iterator[None]:
    before = dict(vars(_running))
    vars(_running).update(streams=iter(streams), is_symbolic=is_symbolic, is_idle=is_idle or is_symbolic, masks={})
    try:
        yield
    finally:
        vars(_running).update({"streams": None, "is_symbolic": False, "is_idle": False, "masks": None, **before})


def is_reading() -> bool:
    return _running.streams is not None


def _dropout(stream: Stream, inputs: Any, rate: Any, noise_shape: Any = None) -> Any:
    inputs = tf.convert_to_tensor(inputs)
    shape = tf.shape(inputs)
    if isinstance(noise_shape, (list, tuple)):
        noise_shape = [
            shape[axis] if size is None else size for axis, size in enumerate(noise_shape, -len(noise_shape))
        ]
    rate = tf.cast(rate, inputs.dtype)
    sample = stream.next("uniform", shape if noise_shape is None else noise_shape, inputs.dtype)
    result = inputs * (tf.cast(sample >= rate, inputs.dtype) * tf.math.reciprocal_no_nan(1 - rate))
    result.set_shape(inputs.shape)
    return result


def _normal(kind: str, stream: Stream, shape: Any, mean: Any = 0.0, stddev: Any = 1.0, dtype: Any = None) -> Any:
    sample = stream.next(kind, shape, dtype or keras.backend.floatx())
    return sample * tf.cast(stddev, sample.dtype) + tf.cast(mean, sample.dtype)


def _uniform(stream: Stream, shape: Any, minval: Any = 0.0, maxval: Any = None, dtype: Any = None) -> Any:
    sample = stream.next("uniform", shape, dtype or keras.backend.floatx())
    return between(minval, 1.0 if maxval is None else maxval, sample)


def _bernoulli(stream: Stream, shape: Any, p: Any = 0.0, dtype: Any = None) -> Any:
    sample = _uniform(stream, shape, dtype=dtype)
    return tf.cast(sample <= p, sample.dtype)


# By the backend's names, each with the position of its seed.
_OPERATIONS: Any = {
    "dropout": (_dropout, 3),
    "random_normal": (partial(_normal, "normal"), 4),
    "random_uniform": (_uniform, 4),
    "truncated_normal": (partial(_normal, "truncated_normal"), 4),
    "random_bernoulli": (_bernoulli, 3),
}
_RENAMED = {"x": "inputs", "level": "rate"}


def watch(change: Change) -> None:
    is_keras_3 = is_running("keras", ">=3")
    for name in ("dropout", "random_normal", "random_uniform"):
        own = "tensorflow.random." + name.rpartition("_")[2] if is_keras_3 else "RandomGenerator." + name
        change.wrap("keras.src.backend." + own, partial(_of_a_layer, name))
    for name in _OPERATIONS:
        for module in ("keras.backend.",) if is_keras_3 else ("keras.backend.", "keras.src.backend."):
            change.wrap(module + name, partial(_of_the_backend, name))
    for name in () if is_keras_3 else ("_create_dropout_mask", "_create_recurrent_dropout_mask"):
        change.wrap(f"keras.src.layers.rnn.dropout_rnn_cell_mixin.DropoutRNNCellMixin.{name}", _once_for_all_steps)


def _once_for_all_steps(call: Call) -> Any:
    """Keras 2 makes a cell's masks before its loop, and then new ones for each step inside it."""
    if _running.masks is None:
        return call.proceed()
    key, graph = (id(call.instance), call.function.__name__), tf.compat.v1.get_default_graph()
    made_in, masks = _running.masks.get(key, (None, None))
    if made_in is None or made_in is not getattr(graph, "outer_graph", None):
        masks = call.proceed()
        _running.masks[key] = graph, masks
    return masks


def _run(name: str, stream: Stream, call: Call) -> Any:
    operation, seed_position = _OPERATIONS[name]
    kwargs = {_RENAMED.get(key, key): value for key, value in call.kwargs.items() if key != "seed"}
    call.note(because=schemes.caller().because())
    with passed_on():
        return operation(stream, *call.args[:seed_position], **kwargs)


def _of_a_layer(name: str, call: Call) -> Any:
    """Initializers come here too, with a fixed seed."""
    is_initializer = isinstance(call.kwargs.get("seed"), int) or internals.rng_type.get(call.instance) == "stateless"
    if is_initializer:
        return call.proceed()
    stream = _next_stream()
    return call.proceed() if stream is None else _run(name, stream, call)


def _next_stream() -> Optional[Stream]:
    """None for an operation that draws in today's way. If a seed had decided its numbers, the log says so."""
    taken = list(islice(_running.streams or (), 1))
    # An operation without a seed of its own drew anew in each run, unless its graph had one.
    if taken and (taken[0] is not None or schemes.tensorflow_seed() is None):
        return taken[0]
    scheme = None if _running.is_idle else schemes.current()
    if scheme in schemes.IN_A_GRAPH or (scheme is not None and is_running("keras", ">=3")):
        schemes.differs("A random layer or operation here cannot be given the stream that it had.")
    return None


def _of_the_backend(name: str, call: Call) -> Any:
    """Without a seed it would draw one from NumPy at every trace."""
    position = _OPERATIONS[name][1]
    is_in_build = _running.is_symbolic and tf.executing_eagerly()
    if argument(call, position, "seed") is not None or is_in_build or not schemes.is_numpy_seeded():
        return call.proceed()
    if _running.streams is None:
        if tf.inside_function() and schemes.current() in schemes.IN_A_GRAPH:
            warn(
                "keras.seeds.masks",
                f"The backend's {name}() draws its seed from NumPy while Keras traces a step, and once drew it while "
                "the model was built. From here on, a seed gives other numbers than it did.",
            )
        return call.proceed()
    stream = _next_stream()
    dtype = None if name == "dropout" else argument(call, position - 1, "dtype")
    if stream is not None and tf.as_dtype(dtype or "float32").is_floating:
        return _run(name, stream, call)
    set_argument(call, position, "seed", schemes.spare_seed() if stream is None else stream.seeds[1])
    return call.proceed()
