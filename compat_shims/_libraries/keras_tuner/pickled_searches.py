"""Hyperparameters and trials that an earlier keras-tuner pickled, whose attributes have changed since."""

from ast import literal_eval
from collections import defaultdict
from typing import Any, Callable, Dict, List, Tuple

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, resolve

State = Dict[str, Any]


def _read_old_states(change: Change) -> None:
    def restoring(upgrade: Callable[[Any, State], State]) -> Callable[[Any, State], None]:
        def __setstate__(self: Any, state: State) -> None:
            newer = upgrade(self, state)
            if newer:
                change.note()
            vars(self).update(state, **newer)

        return __setstate__

    for name, upgrade in [
        ("engine.hyperparameters.HyperParameter", _of_one),
        ("engine.hyperparameters.HyperParameters", _of_space),
        ("engine.trial.Trial", _of_trial),
    ]:
        change.set(resolve("keras_tuner." + name), "__setstate__", restoring(upgrade))


def _of_one(hp: Any, state: State) -> State:
    """Each of these gives the attributes that an old state lacks or means otherwise."""
    newer: State = {} if "conditions" in state else {"conditions": []}
    if "values" in state and "ordered" in state and "_values" not in state:
        newer["_values"] = state["values"]
    if state.get("sampling", "") is None:
        newer["sampling"] = "linear"
    # The step was added, and 1 was an Int's default. Now a logarithmic step multiplies.
    if state.get("sampling") in ("log", "reverse_log") and state.get("step") == 1:
        newer["step"] = None
    return newer


def _of_trial(trial: Any, state: State) -> State:
    return {} if "message" in state else {"message": None}


def _of_space(space: Any, state: State) -> State:
    newer: State = {name: [] for name in ("active_scopes", "inactive_scopes") if name not in state}
    if isinstance(state.get("_space"), dict):
        newer.update(_with_conditions(state["_space"], state["values"]))
    return newer


def _with_conditions(space: Dict[str, Any], old_values: State) -> State:
    """Until 1.0.1 a condition was part of the name, as in `model=cnn/filters`, and inactive values were kept."""
    by_name: Dict[str, List[Any]] = defaultdict(list)
    values: State = {}
    for old_name, hp in space.items():
        hp.name, hp.conditions = _parsed(old_name, by_name)
        by_name[hp.name].append(hp)
        if old_name in old_values and all(each.is_active(values) for each in hp.conditions):
            values[hp.name] = old_values[old_name]
    # Hyperband keeps values of its own, which are in no space.
    values.update((name, value) for name, value in old_values.items() if name not in space)
    return {"_space": list(space.values()), "_hps": by_name, "values": values, "_name_scopes": [], "_conditions": []}


def _parsed(old_name: str, known: Dict[str, List[Any]]) -> Tuple[str, List[Any]]:
    scopes: List[str] = []
    conditions = []
    for part in old_name.split("/"):
        name, is_condition, listed = part.partition("=")
        if is_condition:
            parent = "/".join([*scopes, name])
            read = str if isinstance(known[parent][-1].default, str) else literal_eval
            allowed = [read(text) for text in listed.split(",")]
            conditions.append(resolve("keras_tuner.engine.conditions.Parent")(parent, allowed))
        else:
            scopes.append(name)
    return "/".join(scopes), conditions


SHIMS = [
    Patch(
        "keras_tuner.HyperParameters.pickled",
        _read_old_states,
        versions=">=1.2",
        reason="The pickle is from an earlier keras-tuner, whose hyperparameters and trials had other attributes.",
        fix="save get_config() as JSON, and load it with from_config()",
        symptom="'Choice' object has no attribute '_values'",
    )
]
