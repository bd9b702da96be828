"""Keras up to 2.2 leaves the order of a step's updates to chance. This gives it the order that its formulas mean.

An optimizer reads its step count while another thread adds to it, and changes weights that gradients still need.
"""

from typing import Any

from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Tape
from compat_shims._libraries.probes.tensors import inner


def attach(tape: Tape, backend: Any) -> None:
    if "tensorflow_backend" in vars(backend) and "symbolic" not in vars(backend):
        wrap(backend, "gradients", _all_at_once)
        wrap(backend, "update_add", _count_later)
        wrap(backend, "function", _in_order, tape)


def _all_at_once(call: Call) -> Any:
    gradients = call.proceed()
    return inner("ops.control_flow_ops").tuple(gradients) if any(each is not None for each in gradients) else gradients


def _count_later(call: Call) -> Any:
    update = call.proceed()
    if "iterations" in call.get(0, "x").name:
        update.made_again = call.proceed
    return update


def _in_order(tape: Tape, call: Call) -> Any:
    updates = call.get(2, "updates") or ()
    counts = [each for each in updates if hasattr(each, "made_again")]
    if counts:
        tape.note("The reference's Keras left the order of a step's updates to chance, and was given the intended one.")
        others = [each for each in updates if not hasattr(each, "made_again")]
        first = [each[1] if isinstance(each, tuple) else each for each in others]
        with inner("framework.ops").control_dependencies(first):
            call.set(2, "updates", others + [each.made_again() for each in counts])
    return call.proceed()
