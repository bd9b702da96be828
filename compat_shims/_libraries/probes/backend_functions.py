"""The functions that a program makes with Keras's `K.function`, to look into a model or to train it."""

from typing import Any

from compat_shims._libraries.probes import places, quantities
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Tape

KIND = "K.function"


class _Recorded:
    def __init__(self, tape: Tape, function: Any, has_updates: bool) -> None:
        self._tape, self._function, self._has_updates = tape, function, has_updates

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_function"), name)

    def __call__(self, inputs: Any) -> Any:
        if not self._tape.is_listening():
            return self._function(inputs)
        with self._tape.busy():
            result = self._function(inputs)
        with self._tape.recording():
            found = quantities.of_inputs("input", inputs) + quantities.of_all("result", "the output", result)
            self._tape.event(KIND, places.here(), found, is_step=self._has_updates)
        return result


def attach(tape: Tape, module: Any) -> None:
    wrap(module, "function", _make, tape)


def _make(tape: Tape, call: Call) -> Any:
    if places.is_framework(next(places.callers())) or tape.is_within("call"):
        return call.proceed()
    with tape.busy():
        return _Recorded(tape, call.proceed(), bool(call.get(2, "updates")))
