"""Standalone Keras's `get_updates`, which describes one step as a graph."""

from typing import Any, Dict, List, Set

import tensorflow as tf

from compat_shims._libraries.keras.backend.backend_variables import for_this_trace
from compat_shims._libraries.keras.optimizers.state.slots import build_for, plain_variable, slots
from compat_shims._libraries.keras.optimizers.update_rules.own_rules import OwnRule, as_named_before, save_with
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims._libraries.keras.tensors.early_values import afresh
from compat_shims.toolkit import resolve

_MARK = "describes_updates"
_CALLS = ("StatefulPartitionedCall",)


class DescribedSteps(OwnRule):
    @property
    def _steps(self) -> Dict[Any, Any]:
        return vars(self).setdefault("described_steps", {})

    def build(self, variables: Any) -> None:
        super().build(variables)  # type: ignore[misc]
        self._step_for(variables)

    def _step_for(self, variables: Any) -> Any:
        key = tuple(map(internals.var_key(self), variables))
        if key not in self._steps:
            with tf.init_scope():
                self._steps[key] = _trace(self, list(map(as_named_before, variables)))
        return self._steps[key]

    def _backend_apply_gradients(self: Any, gradients: Any, variables: Any) -> None:
        self._step_for(variables)(*map(tf.convert_to_tensor, internals.clip_gradients(self)(gradients)))
        if self.iterations is internals.iterations(self):
            # The updates have counted this step, and Keras is about to.
            self.iterations.assign_sub(1)


def _trace(optimizer: Any, variables: List[Any]) -> Any:
    updates: List[Any] = []

    def describe(*gradients: Any) -> None:
        setattr(tf.compat.v1.get_default_graph(), _MARK, True)
        # A stand-in loss, whose gradients are the ones that the model computed.
        loss = tf.add_n([tf.reduce_sum(gradient * each) for gradient, each in zip(gradients, variables)])
        with for_this_trace():
            updates.extend(map(_as_operation, optimizer.get_updates(loss=loss, params=variables)))

    step = tf.compat.v1.wrap_function(describe, [tf.TensorSpec(each.shape, each.dtype) for each in variables])
    _read_before_writing(step.graph)
    save_with(optimizer, vars(optimizer).get("weights", ()))
    pruned = step.prune(step.inputs[: len(variables)], updates)
    # The whole graph keeps the rule's variables alive.
    pruned.whole = step
    return pruned


def is_describing() -> bool:
    return tf.inside_function() and hasattr(tf.compat.v1.get_default_graph(), _MARK)


def updates_of_built_in(optimizer: Any, gradients: Any, params: List[Any]) -> List[Any]:
    """Its step is rehearsed and taken back, and each result then goes through K.update, which subclasses replace."""
    with tf.init_scope():
        build_for(optimizer, params)
    indices = list(map(internals.get_variable_index(optimizer), params))
    state = [kind[index] for kind in slots(optimizer).values() for index in indices if kind[index] is not None]
    changing = list(map(plain_variable, [*state, *params]))

    def rehearse(gradients: Any) -> Any:
        before = list(map(tf.identity, changing))
        if not isinstance(optimizer, DescribedSteps):
            gradients = internals.clip_gradients(optimizer)(gradients)
        internals.backend_update_step(optimizer)(gradients, params, optimizer.learning_rate)
        after = list(map(tf.identity, changing))
        for variable, value in zip(changing, before):
            variable.assign(value)
        return after

    results = tf.function(rehearse, autograph=False)(gradients)
    count = resolve("keras.backend.update_add")(plain_variable(optimizer.iterations), 1)
    override(optimizer, "updates", [count, *map(resolve("keras.backend.update"), changing, results)])
    return optimizer.updates


def _as_operation(update: Any) -> Any:
    if isinstance(update, tuple):
        variable, value = update
        update = plain_variable(variable).assign(tf.convert_to_tensor(afresh(value)))
    return getattr(update, "op", update)


def _read_before_writing(graph: Any) -> None:
    """A graph has no order, but these rules count on each variable having its value from before the step."""
    operations = graph.get_operations()
    for kinds, earlier in [(_CALLS, ("ReadVariableOp",)), (("Assign",), ("ReadVariableOp", *_CALLS))]:
        writes = [each for each in operations if each.type.startswith(kinds)]
        later = _following(operations, {*writes, *(each for each in operations if each.type.startswith("Assign"))})
        reads = [each for each in operations if each.type in earlier and each not in later]
        with graph.as_default(), graph.control_dependencies(reads):
            all_read = tf.no_op()
        for write in writes:
            write._add_control_inputs([all_read])


def _following(operations: List[Any], first: Set[Any]) -> Set[Any]:
    later = set(first)
    for operation in operations:
        if not later.isdisjoint([*(tensor.op for tensor in operation.inputs), *operation.control_inputs]):
            later.add(operation)
    return later
