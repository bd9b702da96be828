"""The same for NumPy's draws as `python_streams` does for Python's."""

import sys
from typing import Any

from compat_shims._libraries.probes import python_streams
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Tape


def attach(tape: Tape, module: Any) -> None:
    module.seed(0)
    wrap(module, "seed", python_streams.seed, tape)
    wrap(module, "shuffle", python_streams.shuffle, tape)
    wrap(module, "permutation", _permutation, tape)
    wrap(module, "randint", _randint, module.RandomState(0))
    # Generators that are made without a seed take their entropy from here.
    for name in ("numpy.random.bit_generator", "numpy.random._bit_generator"):
        if name in sys.modules:
            vars(sys.modules[name])["randbits"] = lambda bits: 0


def _permutation(tape: Tape, call: Call) -> Any:
    import numpy as np

    if not tape.is_within(python_streams.IN_ORDER):
        return call.proceed()
    items = call.get(0, "x")
    return np.array(items) if np.ndim(items) else np.arange(items)


def _randint(for_libraries: Any, call: Call) -> Any:
    return for_libraries.randint(*call.args, **call.kwargs) if python_streams.is_drawing_a_seed() else call.proceed()
