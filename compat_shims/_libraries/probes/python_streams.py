"""Keeping the program's draws from `random` the same in both runs, whatever the libraries draw."""

import random
import sys
import threading
from contextlib import contextmanager
from typing import Any, Iterator, Optional

from compat_shims._libraries.probes import places
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Tape

# The modes of a tape in which `seed` and `shuffle` do nothing.
OWN_SEED, IN_ORDER = "own seed", "in order"


class Streams:
    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        self.for_libraries = random.Random(0)
        self._turn = threading.RLock()

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """What is drawn inside depends on the seed alone, and on no other thread that comes here."""
        with self._turn, put_back(seed), self.tape.within(OWN_SEED):
            yield


@contextmanager
def put_back(seed: Optional[int] = None) -> Iterator[None]:
    """What is drawn inside leaves the streams of Python and NumPy as they were."""
    of_numpy: Any = sys.modules.get("numpy.random")
    state, numpy_state = random.getstate(), of_numpy and of_numpy.get_state()
    if seed is not None:
        random.setstate(random.Random(seed).getstate())
        if of_numpy:
            of_numpy.set_state(of_numpy.RandomState(seed).get_state())
    try:
        yield
    finally:
        random.setstate(state)
        if of_numpy:
            of_numpy.set_state(numpy_state)
        elif "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(0)


def attach(tape: Tape, module: Any) -> None:
    module.seed(0)
    wrap(module, "seed", seed, tape)
    wrap(module, "shuffle", shuffle, tape)
    wrap(module, "randint", _randint, tape)


def is_drawing_a_seed() -> bool:
    """Each release of a framework draws another number of them."""
    caller = next(places.callers())
    return places.is_framework(caller) and not ("preprocessing" in caller and "layers" not in caller)


def seed(tape: Tape, call: Call) -> Any:
    if tape.is_within(OWN_SEED):
        return None
    is_given = any(each is not None for each in [*call.args, *call.kwargs.values()])
    return call.proceed() if is_given else call.function(0)


def shuffle(tape: Tape, call: Call) -> Any:
    return None if tape.is_within(IN_ORDER) else call.proceed()


def _randint(tape: Tape, call: Call) -> Any:
    if is_drawing_a_seed():
        return tape.part(Streams).for_libraries.randint(*map(int, call.args), **call.kwargs)
    return call.proceed()
