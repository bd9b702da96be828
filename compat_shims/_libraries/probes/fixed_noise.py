"""TensorFlow's random operations give noise that depends on its shape alone, and its shuffles keep the order.

Switching dropout off instead would hide a wrong rate, and a layer that is in the wrong mode.
"""

import re
import sys
from functools import lru_cache
from typing import Any, Optional

from compat_shims._libraries.probes import initial_weights, tensors
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Tape
from compat_shims._libraries.probes.tensors import inner

# The mode of a tape in which all rows get the same noise, for layers whose releases cut their input up differently.
BY_COLUMN = "by column"
_NOISE = "Dropout masks and other random tensors were replaced by the same fixed noise in both runs."
SHUFFLING = "Shuffling was switched off in both runs."
_PERIOD = 8191
_OPS = "tensorflow.python.ops."
_RAW_OPS = re.compile(r"tensorflow\._api\..*\.raw_ops")
# The module, the function, its distribution, and the position of its dtype or its bounds.
_FILLERS = (
    ("gen_random_ops", "random_uniform", "uniform", 1),
    ("gen_random_ops", "random_standard_normal", "normal", 1),
    ("gen_random_ops", "truncated_normal", "truncated", 1),
    ("gen_random_ops", "random_uniform_int", "integer", 1),
    ("gen_stateless_random_ops", "stateless_random_uniform", "uniform", 2),
    ("gen_stateless_random_ops", "stateless_random_normal", "normal", 2),
    ("gen_stateless_random_ops", "stateless_truncated_normal", "truncated", 2),
    ("gen_stateless_random_ops", "stateless_random_uniform_int", "integer", 2),
    ("gen_stateless_random_ops_v2", "stateless_random_uniform_v2", "uniform", 4),
    ("gen_stateless_random_ops_v2", "stateless_random_normal_v2", "normal", 4),
    ("gen_stateless_random_ops_v2", "stateless_truncated_normal_v2", "truncated", 4),
    ("gen_stateless_random_ops_v2", "stateless_random_uniform_int_v2", "integer", 4),
)


def attach(tape: Tape, _: Any) -> None:
    raw_ops = [sys.modules[name] for name in list(sys.modules) if _RAW_OPS.fullmatch(name)]
    for module, name, distribution, position in _FILLERS:
        if _OPS + module in sys.modules:
            wrap(sys.modules[_OPS + module], name, _fill, tape, distribution, position)
        for each in raw_ops:
            wrap(each, name.title().replace("_", ""), _fill, tape, distribution, position)
    stateful, stateless = inner("ops.gen_random_ops"), inner("ops.gen_stateless_random_ops")
    wrap(stateful, "multinomial", _choose, tape)
    wrap(stateless, "stateless_multinomial", _choose, tape)
    for name in ("random_gamma", "random_poisson_v2", "parameterized_truncated_normal"):
        wrap(stateful, name, _with_seed, 1)
    wrap(stateful, "random_shuffle", _keep_order, tape)
    datasets = vars(inner("data.ops.dataset_ops"))
    wrap(datasets.get("DatasetV2", datasets["Dataset"]), "shuffle", _keep_dataset, tape)
    wrap(inner("ops.data_flow_ops").RandomShuffleQueue, "__init__", _keep_queue, tape)


@lru_cache(maxsize=None)
def _table(distribution: str) -> Any:
    import numpy as np

    # With this seed the first values, which are all that a narrow layer gets, are of both kinds.
    stream = np.random.RandomState(4)
    if distribution == "uniform":
        # Releases round differently at a rate such as 0.5, so no value is close to a round one.
        return (stream.randint(0, 2000, _PERIOD) + 0.5) / 2000
    values = stream.standard_normal(2 * _PERIOD)
    return (values[abs(values) < 2] if distribution == "truncated" else values)[:_PERIOD]


def _noise(tape: Tape, distribution: str, shape: Any, dtype: Any) -> Any:
    tape.note(_NOISE)
    if not tape.is_within(BY_COLUMN):
        return tensors.repeated(_table(distribution), shape, dtype)
    shape = inner("framework.ops").convert_to_tensor(shape, preferred_dtype="int32")
    row = tensors.repeated(_table(distribution), shape[-1:], dtype)
    return tensors.with_shape(inner("ops.array_ops").broadcast_to(row, shape), shape)


def _fill(tape: Tape, distribution: str, position: int, call: Call) -> Any:
    if tape.is_within(initial_weights.DRAWING):
        return _with_seed(tape.part(initial_weights.Draws).count + 1, call)
    shape = call.get(0, "shape")
    if distribution != "integer":
        return _noise(tape, distribution, shape, call.get(position, "dtype") or "float32")
    cast = inner("ops.math_ops").cast
    low = inner("framework.ops").convert_to_tensor(call.get(position, "minval"))
    span = cast(call.get(position + 1, "maxval") - low, "float64")
    return low + cast(_noise(tape, "uniform", shape, "float64") * span, low.dtype)


def _choose(tape: Tape, call: Call) -> Any:
    array_ops, math_ops = inner("ops.array_ops"), inner("ops.math_ops")
    logits = math_ops.cast(call.get(0, "logits"), "float64")
    bounds = math_ops.cumsum(inner("ops.nn_ops").softmax(logits), axis=1)[:, None, :-1]
    points = _noise(tape, "uniform", [array_ops.shape(logits)[0], call.get(1, "num_samples")], "float64")
    passed = math_ops.cast(points[:, :, None] >= bounds, call.kwargs.get("output_dtype") or "int64")
    return math_ops.reduce_sum(passed, 2)


def _with_seed(seed: int, call: Call) -> Any:
    given: Optional[int] = call.kwargs.get("seed2", 1)
    if not given:
        call.kwargs.update(seed=1, seed2=seed)
    return call.proceed()


def _keep_order(tape: Tape, call: Call) -> Any:
    tape.note(SHUFFLING)
    return inner("framework.ops").convert_to_tensor(call.get(0, "value"))


def _keep_dataset(tape: Tape, call: Call) -> Any:
    tape.note(SHUFFLING)
    return call.args[0]


def _keep_queue(tape: Tape, call: Call) -> None:
    tape.note(SHUFFLING)
    given = {name: call.get(position, name) for position, name in enumerate(("dtypes", "shapes", "names"), 3)}
    inner("ops.data_flow_ops").FIFOQueue.__init__(call.args[0], call.get(1, "capacity"), **given)
