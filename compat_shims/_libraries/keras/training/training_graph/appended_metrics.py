"""The tensors and names that a program appends to a compiled model's lists become metrics at its next step."""

from functools import partial
from typing import Any, Iterable, List

import keras

from compat_shims._libraries.keras.layers.added_losses import side_outputs
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Change, Refusal

_HOLDER = "compat_shims_appended"


class Appended:
    """Stands for `metrics_tensors`. The compiled metrics have no tensors, so it can be added to but not read."""

    def __init__(self, change: Change, model: Any) -> None:
        self.change, self.model = change, model
        self.names: List[str] = []
        self.own_names = 0
        self.waiting: List[Any] = []
        self.layers: List[Any] = []

    def append(self, tensor: Any) -> None:
        if not isinstance(tensor, keras.KerasTensor) or set(tensor.shape) - {1}:
            raise Refusal(
                "compat_shims: metrics_tensors can take only a single number that is computed from the model's "
                "tensors. For any other value, make a second model with that output, and call its predict()."
            )
        self.change.note()
        self.waiting.append(tensor)

    def extend(self, tensors: Iterable[Any]) -> None:
        for tensor in tensors:
            self.append(tensor)

    def __iadd__(self, tensors: Iterable[Any]) -> "Appended":  # type: ignore[misc]
        self.extend(tensors)
        return self

    def _refuse(self, *args: Any) -> Any:
        raise Refusal(
            "compat_shims: compile() no longer builds a graph of the metrics, so metrics_tensors cannot be read. "
            "Take their values from evaluate() or test_on_batch()."
        )

    __iter__ = __getitem__ = __add__ = __radd__ = _refuse

    def names_after(self, own: List[str]) -> List[str]:
        """Always the same list, so that what is appended to it stays."""
        appended = self.names[self.own_names :]
        self.names[:] = [name for name in own if name not in appended] + appended
        self.own_names = len(self.names) - len(appended)
        return self.names

    def attach(self) -> None:
        while self.waiting:
            position = self.own_names + len(self.layers)
            if position == len(self.names):
                self.names.append(f"metrics_tensor_{len(self.layers)}")
            self.layers.append(side_outputs.add(self.model, self.waiting.pop(0), self.names[position]))

    def forget(self) -> None:
        side_outputs.remove(self.model, self.layers.__contains__)
        self.names, self.own_names, self.waiting, self.layers = [], 0, [], []


def _appended(change: Change, model: Any) -> Appended:
    if _HOLDER not in vars(model):
        made = Appended(change, model)
        # Behind a function, where Keras's saving does not look.
        override(model, _HOLDER, lambda: made)
        for method in ("make_train_function", "make_test_function"):
            around(model, method, partial(_attach_first, made))
    appended: Appended = vars(model)[_HOLDER]()
    override(model, "compat_shims_forget_appended", appended.forget)
    return appended


def _attach_first(appended: Appended, original: Any, *args: Any, **kwargs: Any) -> Any:
    appended.attach()
    return original(*args, **kwargs)


def install(change: Change) -> None:
    real_names = keras.Model.metrics_names
    if real_names.fget.__module__ == __name__:
        return

    def names(model: Any) -> Any:
        own = real_names.__get__(model)
        return _appended(change, model).names_after(own) if compiled_by_old_code(model) else own

    def assign_names(model: Any, value: List[str]) -> None:
        names(model)[:] = list(value)

    def tensors(model: Any) -> Appended:
        if not compiled_by_old_code(model):
            raise AttributeError("metrics_tensors")
        names(model)
        return _appended(change, model)

    def assign_tensors(model: Any, value: Any) -> None:
        if not isinstance(value, Appended):
            _appended(change, model).extend(value)

    change.set(keras.Model, "metrics_names", property(names, assign_names))
    change.set(keras.Model, "metrics_tensors", property(tensors, assign_tensors))
