"""Standalone Keras kept an optimizer's moments with the compiled model, and only its step count with itself."""

from functools import partial
from typing import Any, Dict, MutableMapping
from weakref import WeakKeyDictionary

from compat_shims._libraries.keras.optimizers.state.slots import add_variables, slots
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import enter_compile
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone, predates_standalone
from compat_shims.toolkit import Call, kept

# For a weight's key, the index of one model's moments in the optimizer's lists.
_Places = Dict[Any, int]


class _Sharing:
    """The models of one optimizer. Its index of a weight is that of the model which was last traced with it."""

    def __init__(self) -> None:
        self.places: MutableMapping[Any, _Places] = WeakKeyDictionary()
        self.holders: Dict[Any, _Places] = {}


class _Optimizers:
    def __init__(self) -> None:
        self.sharing: MutableMapping[Any, _Sharing] = WeakKeyDictionary()


def start_afresh(call: Call) -> Any:
    enter_compile(call)
    model, era = call.instance, era_of(call)
    optimizer: Any = call.kwargs.get("optimizer")
    if internals.variable_indices.get(optimizer) is None or not era.is_old():
        return call.proceed()
    if is_standalone(era) and not era.follows("2.4"):
        sharing = kept(_Optimizers).sharing.setdefault(optimizer, _Sharing())
        if model not in sharing.places:
            sharing.places[model] = {}
            around(model, "compute_loss", partial(_with_own_moments, call))
        if int(optimizer.iterations.numpy()):
            _zero_moments(call, optimizer, sharing)
    return call.proceed()


def _zero_moments(call: Call, optimizer: Any, sharing: _Sharing) -> None:
    era, own, known = era_of(call), sharing.places[call.instance], internals.variable_indices(optimizer)
    keys = map(internals.var_key(optimizer), call.instance.trainable_weights)
    indices = [known.get(key) if sharing.holders.get(key, own) is own else own.get(key) for key in keys]
    held = (kind[index] for kind in slots(optimizer).values() for index in indices if index is not None)
    used = [slot for slot in held if slot is not None]
    if used and predates_standalone(era, "2.4", "What an optimizer keeps through a second compile()"):
        call.note("The optimizer's moments start from zero again.", because=era.because())
        for slot in used:
            slot.assign(slot * 0)


def _with_own_moments(call: Call, compute_loss: Any, *args: Any, **kwargs: Any) -> Any:
    """This runs while the step is traced, just before the optimizer looks its moments up."""
    loss = compute_loss(*args, **kwargs)
    model = call.instance
    sharing = kept(_Optimizers).sharing.get(model.optimizer) if model.optimizer is not None else None
    if sharing and model in sharing.places and kwargs.get("training", True):
        _take_over(call, model.optimizer, sharing)
    return loss


def _take_over(call: Call, optimizer: Any, sharing: _Sharing) -> None:
    era, own, known = era_of(call), sharing.places[call.instance], internals.variable_indices(optimizer)
    weights = {internals.var_key(optimizer)(each): each for each in call.instance.trainable_weights}
    contested = [key for key in weights if key in known and sharing.holders.get(key, own) is not own]
    has_moments = any(slot is not None for kind in slots(optimizer).values() for slot in kind)
    if contested and has_moments and predates_standalone(era, "2.4", "The moments of an optimizer of two models"):
        call.note("Each model that trains a shared weight has its own moments for it.", because=era.because())
        for key in contested:
            sharing.holders[key][key] = known.pop(key)
        known.update({key: own[key] for key in contested if key in own})
        if any(key not in known for key in weights):
            add_variables(optimizer, list(weights.values()))
    sharing.holders.update(dict.fromkeys(weights, own))
