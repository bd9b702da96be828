"""What each layer of a model gives, which shows where two runs part, and the program's own calls of a model."""

import itertools
from contextlib import contextmanager, suppress
from typing import Any, Dict, Iterator, List, Optional, Tuple

from compat_shims._libraries.probes import fixed_noise, model_parts, places, quantities, tensors
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.model_parts import is_a, layers_of
from compat_shims._libraries.probes.places import Place
from compat_shims._libraries.probes.tape import Quantity, Tape

KIND = "model call"
_ROWS = 4
# Each release turns random numbers into images in another way.
_AUGMENTING = [
    "Random" + name for name in "Brightness Contrast Crop Flip Height Rotation Translation Width Zoom".split()
]
Outputs = List[Tuple[Any, Any]]


class _Models:
    def __init__(self, tape: Tape) -> None:
        self.looked_into: Dict[int, Any] = {}
        # While a model is being looked into: each layer that has been called, with its last output.
        self.outputs: Optional[Dict[int, Tuple[Any, Any]]] = None

    def is_new(self, model: Any) -> bool:
        is_new = id(model) not in self.looked_into
        self.looked_into[id(model)] = model
        return is_new

    @contextmanager
    def collecting(self, model: Any) -> Iterator[Outputs]:
        found: Outputs = []
        self.outputs = {}
        try:
            yield found
            own = {id(layer) for layer in layers_of(model)}
            found += [pair for key, pair in self.outputs.items() if key in own]
        finally:
            self.outputs = None


def attach(tape: Tape, module: Any) -> None:
    for layer in filter(None, [vars(module).get("Layer")]):
        wrap(layer, "__call__", _call, tape)


def _call(tape: Tape, call: Call) -> Any:
    layer, outputs = call.args[0], tape.part(_Models).outputs
    if is_a(layer, "Model") and _is_programs_own(tape, call):
        return _record_call(tape, call)
    if is_a(layer, *_AUGMENTING) and len(call.args) == 2:
        tape.note("Keras's layers for random augmentation were switched off in both runs.")
        call.kwargs["training"] = False
    if is_a(layer, "RNN", "TimeDistributed"):
        with tape.within(fixed_noise.BY_COLUMN):
            result = call.proceed()
    else:
        result = call.proceed()
    if outputs is not None:
        outputs[id(layer)] = layer, result
    return result


def _is_programs_own(tape: Tape, call: Call) -> bool:
    """Keras calls models too, to build, trace and save them."""
    if tape.is_within("call") or not tensors.is_loaded() or not tensors.is_eager_outside_functions():
        return False
    if any("KerasTensor" in type(each).__name__ for _, each in quantities.leaves([call.args[1:], call.kwargs])):
        return False
    outside = (name for name in places.callers() if not name.endswith((".training", "traceback_utils")))
    caller = next(name for name in outside if ".autograph." not in name)
    return not places.is_framework(caller) and tape.is_listening()


def _record_call(tape: Tape, call: Call) -> Any:
    model, models = call.args[0], tape.part(_Models)
    with tape.recording():
        known = model_parts.start(tape, KIND, model) if tensors.is_eager() else []
        for path, each in quantities.leaves(call.args[1:2], "x"):
            known += quantities.of_inputs(path, each) if type(each).__name__ == "ndarray" else []
    with tape.busy(), models.collecting(model) as outputs:
        result = call.proceed()
    with tape.recording():
        named: List[Tuple[Quantity, Any]] = []
        for path, each in quantities.leaves(call.args[1:2], "x"):
            named += [({"role": "input", "name": path}, each)] if _is_at_hand(each) else []
        if not tensors.is_eager() or models.is_new(model):
            named += [pair for pair in _described(outputs) if _is_at_hand(pair[1])]
        results = [(path, each) for path, each in quantities.leaves(result, "the output") if _is_at_hand(each)]
        named += [({"role": "result", "name": path}, each) for path, each in results]

        def record(place: Place, values: List[Any]) -> None:
            found = [quantities.of(value=value, **fields) for (fields, _), value in zip(named, values)]
            tape.event(KIND, place, [*known, *filter(None, found)], is_step=False)

        if results:
            tensors.when_computed(tape, [each for _, each in named], record)
    return result


def _is_at_hand(value: Any) -> bool:
    """Whether it has a value in the function that is being traced, if any. Keras's own graph never runs as a whole."""
    if not tensors.is_tensor(value) or value.dtype.name in ("variant", "resource"):
        return False
    if type(value).__name__ == "EagerTensor":
        return True
    return value.graph is tensors.inner("framework.ops").get_default_graph() and value.graph.name != "keras_graph"


def _described(outputs: Outputs) -> List[Tuple[Quantity, Any]]:
    firsts = [(layer, each) for layer, output in outputs for _, each in list(quantities.leaves(output))[:1]]
    return [
        ({"role": "layer", "name": layer.name, "layer": layer.name, "about": _classes(layer)}, each)
        for layer, each in firsts
    ]


def _classes(layer: Any) -> str:
    """With the layer that it wraps, and its activation."""
    inside = getattr(layer, "forward_layer", None) or getattr(layer, "layer", None)
    activation = getattr(getattr(layer, "activation", None), "__name__", "linear")
    names = [type(layer).__name__, _classes(inside) if is_a(inside, "Layer") else ""]
    return " ".join(filter(None, [*names, activation if activation != "linear" else ""]))


def on_a_few_rows(tape: Tape, kind: str, model: Any, inputs: Any) -> List[Quantity]:
    """Run a model once more, for inference. This only locates a difference, so it may fail."""
    wanted = tape.plan["looked_into"]
    if not tape.part(_Models).is_new(model) or not (wanted is None or f"{kind} {tape.counts[kind]}" in wanted):
        return []
    with model_parts.weights_kept(model), suppress(Exception):
        rows = _first_rows(model, inputs)
        outputs = _run_eagerly(tape, model, rows) if tensors.is_eager() else _run_in_session(model, rows)
        return list(filter(None, (quantities.of(value=value, **fields) for fields, value in _described(outputs))))
    return []


def _first_rows(model: Any, inputs: Any) -> Any:
    import numpy as np

    declared = getattr(model, "inputs", None) or ()

    def cut(data: Any, index: int = 0) -> Any:
        shape = declared[index].shape if index < len(declared) else [None]
        shape = shape.as_list() if hasattr(shape, "as_list") else shape
        rows = np.asarray(data[: shape[0] or _ROWS])
        rows = rows[:, None] if rows.ndim == 1 else rows
        return rows.astype("float32") if rows.dtype == "float64" else rows

    if isinstance(inputs, dict):
        return {name: cut(each) for name, each in inputs.items()}
    if isinstance(inputs, (list, tuple)) and hasattr(inputs[0], "shape"):
        several = [cut(each, index) for index, each in enumerate(inputs)]
        return several if len(several) > 1 else several[0]
    return cut(inputs)


def _run_eagerly(tape: Tape, model: Any, rows: Any) -> Outputs:
    if _has_state(model):
        return []
    convert = tensors.inner("framework.ops").convert_to_tensor
    with tape.part(_Models).collecting(model) as outputs:
        # A graph of layers follows the learning phase, as it does in a session.
        mode = {} if getattr(model, "inputs", None) else {"training": False}
        model(tensors.inner("util.nest").map_structure(convert, rows), **mode)
    return outputs


def _has_state(layer: Any) -> bool:
    inner_layers = layers_of(layer) if is_a(layer, "Model") else [getattr(layer, "forward_layer", None)]
    return getattr(layer, "stateful", False) is True or any(map(_has_state, filter(None, inner_layers)))


def _run_in_session(model: Any, rows: Any) -> Outputs:
    rows = [rows[name] for name in model.input_names] if isinstance(rows, dict) else rows
    feed = dict(zip(model.inputs, rows if isinstance(rows, list) else [rows]))
    needed = {operation for output in model.outputs for operation in tensors.ancestors(output.op)}
    layers = layers_of(model)
    outputs = [[each for each in _outputs_of(layer) if each.op in needed][-1:] for layer in layers]
    return list(zip(layers, model_parts.session_of(model).run(outputs, feed)))


def _outputs_of(layer: Any) -> Iterator[Any]:
    """The first of each time that it was called, in any model."""
    with suppress(ValueError):
        for call in itertools.count():
            yield next(quantities.leaves(layer.get_output_at(call)))[1]
