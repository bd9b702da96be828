"""An optimizer's step in a loop of the program's own: the variables before the first, and after each."""

from typing import Any, Dict, List

from compat_shims._libraries.probes import tensors
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.places import Place
from compat_shims._libraries.probes.tape import Quantity, Tape
from compat_shims._libraries.probes.weights import Weight, Weights

KIND = "optimizer step"


class _Built:
    def __init__(self, tape: Tape) -> None:
        self.variables: Dict[int, Any] = {}


def attach(tape: Tape, module: Any) -> None:
    for name in ("Optimizer", "OptimizerV2", "BaseOptimizer"):
        found = vars(module).get(name)
        if isinstance(found, type) and found.__module__ == module.__name__:
            wrap(found, "apply_gradients", _apply_gradients, tape)
            wrap(found, "apply", _apply, tape)
            wrap(found, "build", _build, tape)


def name_of(variable: Any) -> str:
    if not hasattr(variable, "assign"):
        return ""
    return str(getattr(variable, "path", None) or getattr(variable, "name", "")).partition(":")[0]


def _is_recorded(tape: Tape) -> bool:
    return tensors.is_loaded() and tensors.is_eager_outside_functions() and tape.is_listening()


def _apply_gradients(tape: Tape, call: Call) -> Any:
    if not _is_recorded(tape):
        return call.proceed()
    pairs = list(call.get(1, "grads_and_vars"))
    call.set(1, "grads_and_vars", pairs)
    return _step(tape, call, [variable for _, variable in pairs])


def _build(tape: Tape, call: Call) -> Any:
    """`apply` need not be told the variables again."""
    tape.part(_Built).variables[id(call.args[0])] = call.get(1, "variables")
    return call.proceed()


def _apply(tape: Tape, call: Call) -> Any:
    if not _is_recorded(tape):
        return call.proceed()
    variables = call.get(2, "trainable_variables") or tape.part(_Built).variables.get(id(call.args[0]), ())
    return _step(tape, call, list(variables))


def _step(tape: Tape, call: Call, variables: List[Any]) -> Any:
    weights = [Weight(name_of(each), each, name_of(each).rpartition("/")[0]) for each in variables]
    followed = tape.part(Weights)
    before: List[Quantity] = []

    def record_start(_: Place, values: List[Any]) -> None:
        fresh = {id(each) for each in followed.unseen(weights)}
        pairs = [(weight, value) for weight, value in zip(weights, values) if id(weight) in fresh]
        before[:] = [{**each, "role": "start"} for each in followed.now(*zip(*pairs))] if pairs else []

    def record(place: Place, values: List[Any]) -> None:
        tape.event(KIND, place, before + followed.now(weights, values), True, type(call.args[0]).__name__)

    with tape.recording():
        tensors.when_computed(tape, variables, record_start)
    with tape.busy():
        result = call.proceed()
    with tape.recording():
        tensors.when_computed(tape, variables, record)
    return result
