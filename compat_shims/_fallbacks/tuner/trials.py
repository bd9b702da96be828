"""Running a trial for a Tuner subclass that reports the 1.0 way."""

import copy
import inspect
from typing import Any

from compat_shims.toolkit import Call, program_era, resolve

_INNER_RESULT = "_compat_shims_inner_result"
_RUNNING = object()


def result_of_inner_run(call: Call) -> Any:
    tuner = call.instance
    if "run_trial" in vars(tuner):
        return call.proceed()
    run_trial = tuner.run_trial

    def with_result(*args: Any, **kwargs: Any) -> Any:
        try:
            result = run_trial(*args, **kwargs)
        finally:
            inner = vars(tuner).pop(_INNER_RESULT, None)
        if result is None and inner is not None:
            call.note("Reporting what the inherited run_trial() returned.")
            return inner
        return result

    tuner.run_trial = with_result
    try:
        return call.proceed()
    finally:
        del tuner.run_trial


def keep_result(call: Call) -> Any:
    state, result = vars(call.instance), None
    state[_INNER_RESULT] = _RUNNING
    try:
        result = call.proceed()
    finally:
        state[_INNER_RESULT] = result
    return result


def report_epoch(call: Call) -> Any:
    tuner = call.instance
    # The built-in tuners reported once per trial even then.
    is_built_in = any(
        ".tuners." in cls.__module__ and cls.__module__.startswith("keras") for cls in type(tuner).__mro__
    )
    if is_built_in or not _is_old(call) or tuner.executions_per_trial > 1:
        return call.proceed()
    if vars(tuner).get(_INNER_RESULT) is _RUNNING and not _overrides(tuner, "save_model"):
        return call.proceed()
    given = dict(zip(("trial", "model", "epoch", "logs"), call.args), **call.kwargs)
    trial, model, epoch = given["trial"], given["model"], given["epoch"]
    call.note("Saving the model and reporting the epoch's logs.")
    tuner.save_model(trial.trial_id, model, step=epoch)
    reported = tuner.oracle.update_trial(trial.trial_id, metrics=given.get("logs"), step=epoch)
    trial.status = getattr(reported, "status", reported)
    if trial.status == "STOPPED":
        model.stop_training = True
    return None


def old_subclass(call: Call) -> Any:
    call.proceed()
    tuner = call.instance
    if _overrides(tuner, "_build_and_fit_model"):
        hook = tuner._build_and_fit_model
        parameters = inspect.signature(hook).parameters.values()
        if [each.kind for each in parameters] == [inspect.Parameter.POSITIONAL_OR_KEYWORD] * 3:
            call.note("Giving _build_and_fit_model() the arguments of fit() as a tuple and a dict.")
            tuner._build_and_fit_model = lambda trial, *args, **kwargs: hook(trial, args, kwargs)
    options = (tuner.optimizer, tuner.loss, tuner.metrics, tuner.distribution_strategy)
    if tuner.hypermodel is not None and any(options) and _is_old(call):
        call.note("hypermodel.build() applies the tuner's optimizer, loss, metrics and strategy.")
        _build_with_options(tuner)


def packed_arguments(call: Call) -> Any:
    given = dict(zip(("trial", "fit_args", "fit_kwargs"), call.args), **call.kwargs)
    # Today's own call always has callbacks= among its keywords.
    if len(call.args) <= 3 and set(given) == {"trial", "fit_args", "fit_kwargs"}:
        if isinstance(given["fit_args"], (tuple, list)) and isinstance(given["fit_kwargs"], dict):
            call.note("Unpacking the arguments of fit().")
            call.args, call.kwargs = (given["trial"], *given["fit_args"]), given["fit_kwargs"]
    return call.proceed()


def _build_with_options(tuner: Any) -> None:
    build, scope = tuner.hypermodel.build, resolve("keras_tuner.engine.tuner.maybe_distribute")

    def with_options(*args: Any, **kwargs: Any) -> Any:
        with scope(tuner.distribution_strategy):
            model = build(*args, **kwargs)
            tuner._override_compile_args(model)
        return model

    tuner.hypermodel = copy.copy(tuner.hypermodel)
    tuner.hypermodel.build = with_options


def _is_old(call: Call) -> bool:
    return call.era().precedes("1.1") or program_era("keras_tuner").precedes("1.1")


def _overrides(tuner: Any, method: str) -> bool:
    owner = next(cls for cls in type(tuner).__mro__ if method in vars(cls))
    return not owner.__module__.startswith("keras_tuner.")
