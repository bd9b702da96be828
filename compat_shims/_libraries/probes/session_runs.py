"""`Session.run`: what was fed, what was fetched, and the variables after a run that can change them."""

import re
from typing import Any, Dict, Iterator, List, NamedTuple, Sequence, Set, Tuple

from compat_shims._libraries.probes import places, quantities
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Quantity, Tape
from compat_shims._libraries.probes.tensors import ancestors, inner
from compat_shims._libraries.probes.weights import Weight, Weights

KIND = "Session.run"
_MOST_SCOPES = 200
_WRITES = re.compile(r"Assign|Apply|Scatter(?!Nd$)|^StatefulPartitionedCall$|^While$|^If$")
_LOADING = {
    *("Assign", "AssignVariableOp", "ReadVariableOp", "VariableV2", "VarHandleOp"),
    *("Const", "Identity", "NoOp", "Placeholder", "RestoreV2"),
}
# `Tensor.eval` and `Operation.run` only pass a call on.
_PASSING_ON = re.compile(r"tensorflow\w*\.python\.(framework\.(ops|tensor)|ops\.\w*variable\w*|util\.\w+)$")


class _Needs(NamedTuple):
    """What running an operation takes. Its scopes name the functions that made it."""

    types: Set[str]
    scopes: Set[str]


class _Graphs:
    def __init__(self, tape: Tape) -> None:
        self._known: Dict[Any, _Needs] = {}

    def needs(self, operations: Sequence[Any]) -> _Needs:
        for operation in set(operations).difference(self._known):
            needed = list(ancestors(operation))
            scopes = {re.sub(r"_\d+$", "", scope) for each in needed for scope in each.name.split("/")[:-1]}
            self._known[operation] = _Needs({each.type for each in needed}, scopes)
        found = [self._known[each] for each in operations]
        types = {name for each in found for name in each.types}
        return _Needs(types, {scope for each in found for scope in each.scopes if not scope.endswith("_grad")})


def attach(tape: Tape, _: Any) -> None:
    wrap(inner("client.session").BaseSession, "run", _run, tape)
    wrap(inner("training.monitored_session")._MonitoredSession, "run", _run_monitored, tape)


def _run(tape: Tape, call: Call) -> Any:
    """Savers and Keras run sessions for themselves, and not alike in each release."""
    caller = next(name for name in places.callers() if not _PASSING_ON.match(name))
    is_own = places.is_framework(caller) and ".contrib.slim." not in caller
    return _record(tape, call.args[0], call) if not is_own and tape.is_listening() else call.proceed()


def _run_monitored(tape: Tape, call: Call) -> Any:
    """Its hooks add fetches by the clock, so this is recorded in place of the session inside it."""
    return _record(tape, call.args[0]._tf_sess(), call) if tape.is_listening() else call.proceed()


def _record(tape: Tape, session: Any, call: Call) -> Any:
    followed = tape.part(Weights)
    with tape.recording():
        weights = _variables(session.graph)
        fetches = [_element(session.graph, each) for _, each in quantities.leaves(call.get(1, "fetches"))]
        operations = [getattr(each, "op", each) for each in fetches if each is not None]
        needs = tape.part(_Graphs).needs(operations)
        writes = set(filter(_WRITES.search, needs.types))
        is_loading = _only_initialize(operations, weights) or bool(writes and needs.types <= _LOADING)
    if is_loading:
        # A model may be loaded one variable at a time, which must not use up the steps. It shows in the next run.
        return call.proceed()
    with tape.recording():
        fresh, values = _read(session, followed.unseen(weights))
        found = followed.start(KIND, fresh, values, lambda variable, value: _write(session, variable, value))
    with tape.busy():
        result = call.proceed()
    with tape.recording():
        is_step = bool(writes)
        results = list(_results(fetches, result, weights if is_step else ()))
        if results or is_step or found:
            found += _feeds(call.get(2, "feed_dict")) + results
            found += followed.now(*_read(session, weights)) if is_step else []
            tape.event(KIND, places.here(), found, is_step, " ".join(sorted(needs.scopes)[:_MOST_SCOPES]))
    return result


def _variables(graph: Any) -> List[Weight]:
    """Those of optimizers are left out: a fault in them shows in the weights."""
    trainable = graph.get_collection("trainable_variables")
    owners = {each.name.partition(":")[0] for each in trainable}
    found = {id(each): each for each in [*trainable, *graph.get_collection("variables")]}.values()
    named = [(each.name.partition(":")[0], each) for each in found if hasattr(each, "initializer")]
    return [Weight(name, each, name.rpartition("/")[0]) for name, each in named if not _is_slot(name, owners)]


def _is_slot(name: str, owners: Any) -> bool:
    return name not in owners and name.rpartition("/")[0] in owners and "ExponentialMovingAverage" not in name


def _element(graph: Any, fetch: Any) -> Any:
    try:
        return graph.as_graph_element(fetch)
    except (TypeError, ValueError, KeyError):
        # It is a composite tensor, or the session has its own error for it.
        return None


def _only_initialize(operations: Sequence[Any], weights: Sequence[Weight]) -> bool:
    initializers = {each.variable.initializer for each in weights}

    def initializes(operation: Any) -> bool:
        if operation.type == "NoOp":
            return any(map(initializes, operation.control_inputs)) or operation.name.startswith("init")
        return operation in initializers

    return bool(operations) and all(map(initializes, operations))


def _read(session: Any, weights: Sequence[Weight]) -> Tuple[List[Weight], List[Any]]:
    """Those that have a value. Asking which they are would add to a graph that may be finalized."""
    try:
        return list(weights), session.run([each.variable for each in weights]) if weights else []
    except (inner("framework.errors").OpError, RuntimeError):
        if len(weights) == 1:
            return [], []
    first, second = _read(session, weights[: len(weights) // 2]), _read(session, weights[len(weights) // 2 :])
    return first[0] + second[0], first[1] + second[1]


def _write(session: Any, variable: Any, value: Any) -> None:
    session.run(variable.initializer, {variable.initializer.inputs[1]: value})


def _feeds(feed_dict: Any) -> List[Quantity]:
    named = ((str(getattr(key, "name", key)), value) for key, value in (feed_dict or {}).items())
    return [each for pair in named for each in quantities.of_inputs(*pair)]


def _results(fetches: Sequence[Any], result: Any, changing: Sequence[Weight]) -> Iterator[Quantity]:
    """A variable that is fetched while it is updated has its old or its new value, as chance has it."""
    racing = {each.variable._as_graph_element() for each in changing}
    tensors = [each for each in fetches if hasattr(each, "dtype")]
    values = list(quantities.leaves(result, "result"))
    for index, (path, value) in enumerate(values):
        tensor = tensors[index] if len(tensors) == len(values) else None
        if tensor is None or tensor not in racing:
            yield from quantities.of_all("result", path if tensor is None else tensor.name, value)
