"""Standalone Keras kept an optimizer's moments with the compiled model, and only its step count with itself."""

from typing import Any, Dict, MutableMapping
from weakref import WeakKeyDictionary

import keras
import numpy as np

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.training_era import predates_standalone
from compat_shims.toolkit import Call, argument, kept, set_argument

# For a weight's key, its moments by name.
_Slots = Dict[Any, Dict[str, Any]]


class _Sharing:
    """The models of one optimizer, which holds for each weight the moments of the model last traced with it."""

    def __init__(self) -> None:
        self.set_aside: MutableMapping[Any, _Slots] = WeakKeyDictionary()
        self.holders: Dict[Any, _Slots] = {}


class _Optimizers:
    def __init__(self) -> None:
        self.sharing: MutableMapping[Any, _Sharing] = WeakKeyDictionary()


def keep_with_model(call: Call) -> Any:
    is_step = call.shim.wraps.endswith("train_step")
    optimizer = call.instance.optimizer if is_step else argument(call, 0, "optimizer")
    slots = internals.optimizer_slots.get(optimizer)
    if isinstance(slots, dict):
        sharing = kept(_Optimizers).sharing.setdefault(optimizer, _Sharing())
        (_take_over if is_step else _start_afresh)(call, slots, sharing)
    return call.proceed()


def _start_afresh(call: Call, slots: _Slots, sharing: _Sharing) -> None:
    own = sharing.set_aside.get(call.instance)
    held = [slots[key] for key, holder in sharing.holders.items() if holder is own and key in slots]
    used = [slot for each in (*held, *(own or {}).values()) for slot in each.values()]
    if used and predates_standalone(call.era(), "2.4", "What an optimizer keeps through a second compile()"):
        call.note("The optimizer's moments start from zero again.", because=call.era().because())
        for slot in used:
            slot.assign(slot * 0)


def _take_over(call: Call, slots: _Slots, sharing: _Sharing) -> None:
    own = sharing.set_aside.setdefault(call.instance, {})
    keys = [getattr(weight, "_unique_id", None) for weight in call.instance.trainable_weights]
    contested = [key for key in keys if slots.get(key) and sharing.holders.get(key, own) is not own]
    if contested and predates_standalone(call.era(), "2.4", "The moments of an optimizer of two models"):
        call.note("Each model that trains a shared weight has its own moments for it.", because=call.era().because())
        for key in contested:
            sharing.holders[key][key] = slots.pop(key)
        slots.update({key: own.pop(key) for key in contested if key in own})
    sharing.holders.update(dict.fromkeys(keys, own))


def restart_product(call: Call) -> Any:
    """Before 2.3, Nadam's product of momenta was in no file, and so began again at 1. It is now its second weight."""
    optimizer, weights = call.instance, list(argument(call, 0, "weights"))
    product = internals.m_cache.get(optimizer)
    if product is None:
        return call.proceed()
    is_missing = len(weights) == len(optimizer.weights) - 1
    if is_missing or age.current().is_standalone_before("2.3"):
        call.note()
        moments = weights[1:] if is_missing else weights[2:]
        set_argument(call, 0, "weights", [weights[0], np.asarray(keras.backend.get_value(product)), *moments])
    return call.proceed()
