"""`GradientTape.gradient`, eager or traced, with the value that it differentiates."""

import sys
from typing import Any, List

from compat_shims._libraries.probes import optimizer_steps, places, quantities, tensors
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.places import Place
from compat_shims._libraries.probes.tape import Tape
from compat_shims._libraries.probes.tensors import inner

KIND = "gradient"


def attach(tape: Tape, _: Any) -> None:
    wrap(inner("eager.backprop").GradientTape, "gradient", _gradient, tape)
    optimizer_steps.attach(tape, inner("training.optimizer"))
    for name in ("eager.def_function", "eager.polymorphic_function.polymorphic_function"):
        function = vars(sys.modules.get("tensorflow.python." + name, sys)).get("Function")
        if function is not None:
            wrap(function, "__init__", _without_xla, tape)


def _without_xla(tape: Tape, call: Call) -> Any:
    """XLA cannot compile the operation that records."""
    for name in ("jit_compile", "experimental_compile"):
        if call.kwargs.get(name) and not tape.is_within("call"):
            tape.note("Functions ran without jit_compile, so that they could be recorded.")
            call.kwargs[name] = False
    return call.proceed()


def _gradient(tape: Tape, call: Call) -> Any:
    caller = next(name for name in places.callers() if ".autograph." not in name)
    if places.is_framework(caller) or not tensors.is_eager_outside_functions() or not tape.is_listening():
        return call.proceed()
    with tape.busy():
        result = call.proceed()
    with tape.recording():
        flatten = inner("util.nest").flatten
        named = [("result", path, each) for path, each in quantities.leaves(call.get(1, "target"), "the loss")]
        for index, (source, gradient) in enumerate(zip(flatten(call.get(2, "sources")), flatten(result))):
            if gradient is not None:
                named.append(("gradient", optimizer_steps.name_of(source) or f"source {index}", gradient))

        def record(place: Place, values: List[Any]) -> None:
            found = [quantities.of(role, name, value) for (role, name, _), value in zip(named, values)]
            tape.event(KIND, place, filter(None, found), is_step=False)

        tensors.when_computed(tape, [each for _, _, each in named], record)
    return result
