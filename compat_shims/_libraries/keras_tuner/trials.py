"""A 1.0 Tuner reported to the oracle as its trial ran. Now `run_trial()` returns the results."""

import ast
from typing import Any, Iterator, Tuple

from compat_shims.shim import Adapt, Clue
from compat_shims.toolkit import Call, Source, program_era

_TUNER = "keras_tuner.Tuner"
_REPORTED = "run_trial() used to report to the oracle, and must now return its results."
_RETURN = "return the metrics from run_trial()"
_INNER_RESULT = "_compat_shims_inner_result"
_RUNNING = object()


def is_old(call: Call) -> bool:
    return call.era().precedes("1.1") or program_era("keras_tuner").precedes("1.1")


def overrides(tuner: Any, method: str) -> bool:
    owner = next(cls for cls in type(tuner).__mro__ if method in vars(cls))
    return not owner.__module__.startswith("keras_tuner.")


def _result_of_inner_run(call: Call) -> Any:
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


def _keep_result(call: Call) -> Any:
    state, result = vars(call.instance), None
    state[_INNER_RESULT] = _RUNNING
    try:
        result = call.proceed()
    finally:
        state[_INNER_RESULT] = result
    return result


def _report_epoch(call: Call) -> Any:
    tuner = call.instance
    # The built-in tuners reported once per trial even then.
    is_built_in = any(
        ".tuners." in cls.__module__ and cls.__module__.startswith("keras") for cls in type(tuner).__mro__
    )
    if is_built_in or not is_old(call) or tuner.executions_per_trial > 1:
        return call.proceed()
    if vars(tuner).get(_INNER_RESULT) is _RUNNING and not overrides(tuner, "save_model"):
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


def _run_trial_without_result(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in source.nodes(ast.ClassDef) if "run_trial" in source.facts.defined else ():
        for node in cls.body if any(map(source.own_paths, cls.bases)) else ():
            if isinstance(node, ast.FunctionDef) and node.name == "run_trial":
                returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
                if not returns and not isinstance(node.body[-1], ast.Raise):
                    yield node.body[0].lineno, "defines a run_trial() that returns nothing"


SHIMS = [
    Clue("keras_tuner", before="1.1", find=_run_trial_without_result),
    Adapt(
        "keras_tuner.engine.base_tuner.BaseTuner._run_and_update_trial",
        _result_of_inner_run,
        changed="1.1",
        reason=_REPORTED,
        fix="write `return super().run_trial(...)`",
        symptom="The return value of Tuner.run_trial() is None",
    ),
    Adapt(_TUNER + ".run_trial", _keep_result, changed="1.1", reason=_REPORTED, fix=_RETURN),
    Adapt(
        _TUNER + ".on_epoch_end",
        _report_epoch,
        changed="1.1",
        reason="on_epoch_end() used to save the model and report to the oracle, and now does nothing.",
        fix=_RETURN,
        silent=True,
        for_old_code=True,
    ),
]
