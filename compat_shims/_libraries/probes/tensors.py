"""The little of TensorFlow that the probes need, by the inner names that all releases share and no shim changes."""

import sys
from importlib import import_module
from typing import Any, Callable, Iterator, List, Sequence

from compat_shims._libraries.probes import places
from compat_shims._libraries.probes.places import Place
from compat_shims._libraries.probes.tape import Tape


def inner(name: str) -> Any:
    return import_module("tensorflow.python." + name)


def is_loaded() -> bool:
    return "tensorflow.python.framework.ops" in sys.modules


def is_eager() -> bool:
    return not is_loaded() or inner("eager.context").executing_eagerly()


def is_eager_outside_functions() -> bool:
    if is_eager():
        return True
    with inner("framework.ops").init_scope():
        return is_eager()


def is_tensor(value: Any) -> bool:
    """Keras's symbolic tensors are not."""
    if not is_loaded() or "KerasTensor" in type(value).__name__:
        return False
    return any(each.__name__ == "Tensor" and "tensorflow" in each.__module__ for each in type(value).__mro__)


def ancestors(operation: Any) -> Iterator[Any]:
    seen, waiting = {operation}, [operation]
    while waiting:
        current = waiting.pop()
        yield current
        new = {*(each.op for each in current.inputs), *current.control_inputs} - seen
        seen |= new
        waiting += new


def repeated(values: Any, shape: Any, dtype: Any) -> Any:
    """A tensor that goes through the values again and again, so that a graph need not hold a large constant."""
    array_ops, math_ops = inner("ops.array_ops"), inner("ops.math_ops")
    shape = math_ops.cast(inner("framework.ops").convert_to_tensor(shape, preferred_dtype="int32"), "int32")
    size = math_ops.reduce_prod(shape)
    row = math_ops.cast(inner("framework.constant_op").constant(values), dtype)
    result = array_ops.reshape(array_ops.tile(row, [size // len(values) + 1])[:size], shape)
    return with_shape(result, shape)


def with_shape(tensor: Any, shape: Any) -> Any:
    if not is_eager():
        tensor.set_shape(inner("framework.tensor_util").constant_value_as_shape(shape))
    return tensor


def when_computed(tape: Tape, tensors: Sequence[Any], record: Callable[[Place, List[Any]], None]) -> None:
    """Call `record` with the user's line and the tensors' values: now, or each time that a traced function runs."""
    ops, array_ops = inner("framework.ops"), inner("ops.array_ops")
    tensors = [array_ops.stop_gradient(ops.convert_to_tensor(each)) for each in tensors]
    if is_eager():
        record(places.here(), [each.numpy() for each in tensors])
        return
    # An operation's traceback has the lines of the source, where the stack has those of AutoGraph's rewrite.
    frames = inner("framework.constant_op").constant(0).op.traceback
    place = places.first_of_users((frame[0], frame[1]) for frame in reversed(list(frames)))

    def at_run_time(*values: Any) -> None:
        with tape.recording():
            record(place, list(values))

    inner("ops.script_ops").py_func_common(at_run_time, tensors, [], stateful=True)
