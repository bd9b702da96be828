"""How a 1.0 Tuner built its model, and handed on the arguments of `fit()`."""

import copy
import inspect
from typing import Any

from compat_shims._libraries.keras_tuner.trials import is_old, overrides
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, resolve


def _old_subclass(call: Call) -> Any:
    call.proceed()
    tuner = call.instance
    if overrides(tuner, "_build_and_fit_model"):
        hook = tuner._build_and_fit_model
        parameters = inspect.signature(hook).parameters.values()
        if [each.kind for each in parameters] == [inspect.Parameter.POSITIONAL_OR_KEYWORD] * 3:
            call.note("Giving _build_and_fit_model() the arguments of fit() as a tuple and a dict.")
            tuner._build_and_fit_model = lambda trial, *args, **kwargs: hook(trial, args, kwargs)
    options = (tuner.optimizer, tuner.loss, tuner.metrics, tuner.distribution_strategy)
    if tuner.hypermodel is not None and any(options) and is_old(call):
        call.note("hypermodel.build() applies the tuner's optimizer, loss, metrics and strategy.")
        _build_with_options(tuner)


def _build_with_options(tuner: Any) -> None:
    build, scope = tuner.hypermodel.build, resolve("keras_tuner.engine.tuner.maybe_distribute")

    def with_options(*args: Any, **kwargs: Any) -> Any:
        with scope(tuner.distribution_strategy):
            model = build(*args, **kwargs)
            tuner._override_compile_args(model)
        return model

    tuner.hypermodel = copy.copy(tuner.hypermodel)
    tuner.hypermodel.build = with_options


def _packed_arguments(call: Call) -> Any:
    given = dict(zip(("trial", "fit_args", "fit_kwargs"), call.args), **call.kwargs)
    # Today's own call always has callbacks= among its keywords.
    if len(call.args) <= 3 and set(given) == {"trial", "fit_args", "fit_kwargs"}:
        if isinstance(given["fit_args"], (tuple, list)) and isinstance(given["fit_kwargs"], dict):
            call.note("Unpacking the arguments of fit().")
            call.args, call.kwargs = (given["trial"], *given["fit_args"]), given["fit_kwargs"]
    return call.proceed()


SHIMS = [
    Adapt(
        "keras_tuner.Tuner",
        _old_subclass,
        changed="1.1",
        reason="_build_and_fit_model() takes other arguments, and hypermodel.build() ignores the tuner's options.",
        fix="override HyperModel.fit(), and compile the model in its build()",
        silent=True,
    ),
    Adapt(
        "keras_tuner.Tuner._build_and_fit_model",
        _packed_arguments,
        changed="1.1",
        reason="_build_and_fit_model() now takes the arguments of fit() unpacked.",
        fix="pass *fit_args and **fit_kwargs",
    ),
]
