"""Haiku's `init` and `apply`, also under `jit` and `grad`."""

import atexit
from functools import partial
from importlib import import_module
from typing import Any, Callable, Dict, List, Tuple

from compat_shims._libraries.probes import jax_keys, places, quantities
from compat_shims._libraries.probes.hooks import Call, wrap, wrapped
from compat_shims._libraries.probes.initial_weights import shaken
from compat_shims._libraries.probes.tape import Quantity, Tape

_ON_DEVICES = "on devices"
Named = List[Tuple[Quantity, Any]]


class _Parameters:
    def __init__(self, tape: Tape) -> None:
        self._numbers: Dict[Tuple[int, str], int] = {}
        self.latest: Dict[int, List[str]] = {}
        self.transforms = 0
        atexit.register(_wait_for_callbacks)

    def described(self, role: str, transform: int, tree: Any) -> Named:
        found = []
        for module in sorted(tree or ()):
            for path, value in quantities.leaves(tree[module]):
                name = f"{module}/{path[2:-2]}"
                number = self._numbers.setdefault((transform, name), len(self._numbers))
                found.append(({"role": role, "name": name, "id": number, "layer": module}, value))
        return found


def attach(tape: Tape, module: Any) -> None:
    wrap(module, "transform_with_state", _transform, tape)
    wrap(import_module("jax"), "pmap", _pmap, tape)


def _pmap(tape: Tape, call: Call) -> Any:
    """Callbacks on several devices cannot be given an order."""

    def unordered(inner_call: Call) -> Any:
        with tape.within(_ON_DEVICES):
            return inner_call.proceed()

    call.set(0, "fun", wrapped(call.get(0, "fun"), unordered))
    return call.proceed()


def _transform(tape: Tape, call: Call) -> Any:
    pair, parameters = call.proceed(), tape.part(_Parameters)
    parameters.transforms += 1
    init = wrapped(pair.init, partial(_init, tape, parameters.transforms))
    return type(pair)(init, wrapped(pair.apply, partial(_apply, tape, parameters.transforms)))


def _init(tape: Tape, transform: int, call: Call) -> Any:
    if not tape.is_listening():
        return call.proceed()
    import jax
    import numpy as np

    with tape.busy():
        parameters, state = call.proceed()
    with tape.recording():
        jax_keys.record_setting(tape, jax)
        if tape.plan["is_shaken"]:
            parameters = jax.tree_util.tree_map(lambda each: each * shaken(np.ones(each.shape, each.dtype)), parameters)
        named = tape.part(_Parameters).described("start", transform, parameters)
        _when_computed(tape, named, lambda place, found: tape.event("init", place, found, is_step=False))
    return parameters, state


def _apply(tape: Tape, transform: int, call: Call) -> Any:
    if not tape.is_listening():
        return call.proceed()
    import jax

    with tape.busy():
        output, state = call.proceed()
    with tape.recording():
        known = tape.part(_Parameters)
        named = _numbered("input", "argument", jax.tree_util.tree_leaves(call.args[3:]))
        named += known.described("weight", transform, call.get(0, "params"))
        named += _numbered("result", "output", jax.tree_util.tree_leaves(output))
        named += known.described("weight", transform, state)

        def record(place: places.Place, found: List[Quantity]) -> None:
            """A call with parameters that have changed since the last one shows a training step."""
            values = [each["values"] for each in found if each["role"] == "weight"]
            is_step = known.latest.get(transform, values) != values
            known.latest[transform] = values
            tape.event("apply", place, found, is_step)

        _when_computed(tape, named, record)
    return output, state


def _numbered(role: str, name: str, values: List[Any]) -> Named:
    return [({"role": role, "name": f"{name} {index}"}, value) for index, value in enumerate(values)]


def _when_computed(tape: Tape, named: Named, record: Callable[[places.Place, List[Quantity]], None]) -> None:
    import jax

    named = [pair for pair in named if hasattr(pair[1], "dtype") and not str(pair[1].dtype).startswith("key")]
    place, values = places.here(), [value for _, value in named]

    def at_run_time(arrays: List[Any], *_: Any) -> None:
        with tape.recording():
            found = [quantities.of(value=array, **fields) for (fields, _), array in zip(named, arrays)]
            record(place, list(filter(None, found)))

    if not any(isinstance(each, jax.core.Tracer) for each in values):
        _wait_for_callbacks()
        at_run_time(values)
    elif hasattr(getattr(jax, "debug", None), "callback"):
        jax.debug.callback(at_run_time, jax.lax.stop_gradient(values), ordered=not tape.is_within(_ON_DEVICES))
    else:
        import_module("jax.experimental.host_callback").id_tap(at_run_time, jax.lax.stop_gradient(values))


def _wait_for_callbacks() -> None:
    import jax

    if hasattr(getattr(jax, "debug", None), "callback"):
        getattr(jax, "effects_barrier", lambda: None)()
    else:
        import_module("jax.experimental.host_callback").barrier_wait()
