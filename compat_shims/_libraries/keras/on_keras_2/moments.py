"""Standalone Keras kept an optimizer's moments with the compiled model, and only its step count with itself."""

from typing import Any, Dict, MutableMapping
from weakref import WeakKeyDictionary

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import predates_standalone
from compat_shims.toolkit import Call, argument, kept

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
