"""Changes to Keras's classes that act only for old code, or where Keras would raise."""

from typing import Any, List

from compat_shims._libraries.keras.shared import training_era
from compat_shims.toolkit import Change, resolve


def settable_model(change: Change) -> None:
    callback = resolve("keras.callbacks.Callback")

    def set_model(self: Any, model: Any) -> None:
        change.note()
        self._model = model

    if callback.model.fset is None:
        change.set(callback, "model", callback.model.setter(set_model))


def accept_new_variables(change: Change) -> None:
    optimizer = resolve("keras.optimizers.Optimizer")
    check = optimizer._check_variables_are_known

    def _check_variables_are_known(self: Any, variables: Any) -> None:
        try:
            check(self, variables)
        except ValueError:
            from compat_shims._fallbacks.keras_training.optimizers.members import add_variables

            change.note()
            add_variables(self, variables)

    change.set(optimizer, "_check_variables_are_known", _check_variables_are_known)


def name_each_metric(change: Change) -> None:
    model_class = resolve("keras.Model")
    real = model_class.metrics_names

    def metrics_names(model: Any) -> Any:
        names = real.__get__(model)
        if not training_era.compiled_by_old_code(model):
            return names
        from compat_shims._fallbacks.keras_training.results import names_in_order

        if names_in_order(model) != names:
            change.note()
        return names_in_order(model)

    change.set(model_class, "metrics_names", property(metrics_names))


def callable_variables(change: Change) -> None:
    optimizer = resolve("keras.optimizers.Optimizer")
    if "variables" in vars(optimizer):
        return
    real = optimizer.variables

    class Variables(List[Any]):
        def __call__(self) -> List[Any]:
            change.note()
            return list(self)

    change.set(optimizer, "variables", property(lambda self: Variables(real.__get__(self))))
