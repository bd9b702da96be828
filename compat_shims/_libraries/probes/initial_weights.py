"""The reference's random initializers are recorded, and those of the other run give what they gave.

This is done as each weight is made, so it reaches models that are built inside their first step, and it cannot hide
a fault in what is loaded or assigned afterwards.
"""

import hashlib
import sys
import traceback
from collections import defaultdict, deque
from functools import partial
from typing import Any, Deque, Dict, Optional, Sequence, Tuple

from compat_shims._libraries.probes import places, quantities, tensors
from compat_shims._libraries.probes.hooks import Call, wrap, wrapped
from compat_shims._libraries.probes.python_streams import Streams
from compat_shims._libraries.probes.tape import Tape
from compat_shims._libraries.probes.tensors import inner

DRAWING = "drawing"
# A larger weight repeats these first values in both runs, which keeps a recording small. The number is a prime.
KEPT = 16381
_SHAKE = 1e-5
_CLASSES = (
    *("RandomNormal", "RandomUniform", "TruncatedNormal", "VarianceScaling", "UniformUnitScaling"),
    *("Orthogonal", "OrthogonalInitializer"),
)


class Draws:
    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        self.count = 0
        self._given = tape.plan["draws"]
        self._waiting: Dict[Tuple[int, ...], Deque[int]] = defaultdict(deque)
        for number, draw in enumerate(self._given or ()):
            self._waiting[sizes(draw["shape"])].append(number)
        self._numbers: Dict[bytes, int] = {}

    def take(self, own: Any, initializer: str) -> Any:
        """The first values of the weight for which an initializer has just drawn `own`."""
        values, waiting = own.reshape(-1)[:KEPT], self._waiting[sizes(own.shape)]
        place = places.here()
        draw = {"shape": list(own.shape), "file": place.file, "line": place.line, "about": initializer}
        self.tape.write({"draw": {**draw, "values": quantities.encoded(values)}})
        self.count += 1
        if self._given is None:
            return self._remembered(self.count - 1, values)
        return self.given(waiting.popleft(), own.dtype) if waiting else values

    def given(self, number: int, dtype: Any) -> Any:
        values = quantities.decoded(self._given[number]["values"]).astype(dtype)
        return self._remembered(number, shaken(values) if self.tape.plan["is_shaken"] else values)

    def shape_of(self, number: int) -> Tuple[int, ...]:
        return sizes(self._given[number]["shape"])

    def number_of(self, array: Any) -> Optional[int]:
        """Which of the reference's draws a weight holds, if nothing has changed it."""
        import numpy as np

        flat = array.reshape(-1)
        number = self._numbers.get(_digest(flat[:KEPT]))
        return number if number is not None and (np.resize(flat[:KEPT], flat.size) == flat).all() else None

    def _remembered(self, number: int, values: Any) -> Any:
        self._numbers[_digest(values)] = number
        return values


def sizes(shape: Sequence[int]) -> Tuple[int, ...]:
    return tuple(size for size in shape if size != 1)


def shaken(array: Any) -> Any:
    """The array with an error such as rounding adds up to, which shows how far rounding can move the results."""
    import numpy as np

    factors = 1 + _SHAKE * np.random.RandomState(array.size).standard_normal(min(array.size, KEPT))
    return (array * np.resize(factors, array.shape)).astype(array.dtype)


def _digest(array: Any) -> bytes:
    return hashlib.sha256(array.astype("float32").tobytes()).digest()


def attach(tape: Tape, module: Any) -> None:
    for name in _CLASSES:
        found = vars(module).get(name)
        if isinstance(found, type) and found.__module__ == module.__name__ and "__call__" in vars(found):
            wrap(found, "__call__", _draw, tape, 1)
    if "xavier_initializer" in vars(module):
        wrap(module, "variance_scaling_initializer", _make_initializer, tape)


def _make_initializer(tape: Tape, call: Call) -> Any:
    return wrapped(call.proceed(), partial(_draw, tape, 0))


def _draw(tape: Tape, position: int, call: Call) -> Any:
    shape = call.get(position, "shape")
    is_known = not tensors.is_tensor(shape) and not any(map(tensors.is_tensor, shape))
    if tape.is_within(DRAWING) or not (is_known or tensors.is_eager()) or _is_a_stand_in():
        return call.proceed()
    import numpy as np

    draws = tape.part(Draws)
    with tape.within(DRAWING), tape.busy(), tape.part(Streams).seeded(draws.count):
        result, own = _evaluated(call)
    if not own.size:
        return call.proceed()
    with tape.recording():
        values = draws.take(own, type(call.args[0]).__name__ if position else "variance_scaling_initializer")
        if tensors.is_tensor(result) and not tensors.is_eager():
            return tensors.repeated(values, own.shape, result.dtype)
        array = np.resize(values, own.shape)
        return inner("framework.constant_op").constant(array) if tensors.is_tensor(result) else array


def _is_a_stand_in() -> bool:
    """While Keras 3 works out a model's shapes, reading a weight draws a value that is thrown away."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return any(each.f_code.co_name == "value" and each.f_globals["__name__"].startswith("keras.") for each in frames)


def _evaluated(call: Call) -> Tuple[Any, Any]:
    """What the initializer returns, and that as an array."""
    import numpy as np

    if tensors.is_eager():
        result = call.proceed()
        return result, np.asarray(result)
    ops = inner("framework.ops")
    if tensors.is_eager_outside_functions():
        with ops.init_scope():
            return _evaluated(call)
    with ops.Graph().as_default():
        result = call.proceed()
        if not tensors.is_tensor(result):
            return result, np.asarray(result)
        config = inner("client.session").config_pb2.ConfigProto(device_count={"GPU": 0})
        config.gpu_options.allow_growth = True
        with inner("client.session").Session(config=config) as session:
            return result, np.asarray(session.run(result))
