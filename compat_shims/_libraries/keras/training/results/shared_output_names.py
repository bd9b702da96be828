"""Outputs of one layer or nested model have one name in Keras 3, and so share a log key and their metrics."""

from typing import Any, Dict, List

import keras

from compat_shims._libraries.keras.shared.compiling import output_names
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, Change


def name_apart(change: Change, call: Call) -> None:
    model, era = call.instance, era_of(call)
    given = vars(model).get("_layer_output_names") or output_names(model)
    if len(set(given)) == len(given):
        return
    change.note(because=era.because())
    names: List[str] = []
    for name in given:
        numbered = (f"{name}_{number}" for number in range(1, len(given) + 1))
        names.append(next(each for each in numbered if each not in given + names) if name in names else name)
    override(model, "_layer_output_names", given)
    override(model, "output_names", names)
    if not is_standalone(era) or era.follows("2.4"):
        return
    # Standalone Keras kept the one name, so that a key stood for all of those outputs.
    for argument in ("loss", "loss_weights", "metrics", "weighted_metrics"):
        by_name = call.kwargs.get(argument)
        if isinstance(by_name, dict) and set(by_name) <= set(given):
            copy = _copies if "metrics" in argument else lambda value: value
            call.kwargs[argument] = {
                new: by_name[old] if new == old else copy(by_name[old])
                for new, old in zip(names, given)
                if old in by_name
            }


def _copies(metrics: Any) -> Any:
    return keras.tree.map_structure(
        lambda each: type(each).from_config(each.get_config()) if hasattr(each, "update_state") else each, metrics
    )


def log_last_under_shared_name(model: Any, means: Dict[str, Any]) -> None:
    last = dict(zip(vars(model).get("_layer_output_names", ()), output_names(model)))
    for first, other in ((means.get(old + "_loss"), means.get(new + "_loss")) for old, new in last.items()):
        if first is not None and other is not None:
            first.name, other.name = other.name, first.name
