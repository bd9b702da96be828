"""Oracles that were subclassed or called the 1.0 way."""

import inspect
import os
from functools import partial
from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call

_RENAMED_HOOKS = ("populate_space", "score_trial")


def _old_subclass(call: Call) -> Any:
    oracle = call.instance
    for hook in _RENAMED_HOOKS:
        owner = next(cls for cls in type(oracle).__mro__ if hook in vars(cls) or "_" + hook in vars(cls))
        if hook not in vars(owner):
            call.note(f"Calling {owner.__name__}._{hook}() for {hook}().")
            setattr(oracle, hook, partial(_through_old_hook, oracle, hook))
    if "trial_id" in inspect.signature(oracle.end_trial).parameters:
        call.note("Giving end_trial() the trial's ID and status.")
        oracle.end_trial = partial(_end_through_old_hook, oracle)
    return call.proceed()


def _through_old_hook(oracle: Any, hook: str, argument: Any) -> Any:
    # The inherited old hook calls the new one, which must then be the inherited one too.
    bridge = vars(oracle).pop(hook)
    try:
        return getattr(oracle, "_" + hook)(argument)
    finally:
        vars(oracle)[hook] = bridge


def _end_through_old_hook(oracle: Any, trial: Any, *args: Any, **kwargs: Any) -> Any:
    if not isinstance(trial, str):
        trial, args = trial.trial_id, (trial.status,)
    return type(oracle).end_trial(oracle, trial, *args, **kwargs)


def _end_by_id(call: Call) -> Any:
    given = dict(zip(("trial_id", "status"), call.args), **call.kwargs)
    if isinstance(given.get("trial_id"), str):
        call.note("Ending the trial that has this ID.")
        trial = call.instance.get_trial(given["trial_id"])
        trial.status = given.get("status", "COMPLETED")
        call.args, call.kwargs = (trial,), {}
    return call.proceed()


def _return_status(call: Call) -> Any:
    trial = call.proceed()
    # A chief sends the whole trial on to its workers.
    if not call.era().precedes("1.2") or "KERASTUNER_ORACLE_IP" in os.environ:
        return trial
    call.note("Returning the trial's status.")
    return trial.status


SHIMS = [
    Adapt(
        "keras_tuner.Oracle",
        _old_subclass,
        changed="1.0.3",
        reason="An oracle's hooks were renamed or take other arguments, and overrides of the old ones are not called.",
        fix="rename them to populate_space() and score_trial(), and let end_trial() take the trial",
        silent=True,
    ),
    Adapt(
        "keras_tuner.Oracle.end_trial",
        _end_by_id,
        changed="1.2",
        reason="end_trial() takes the trial, not its ID and status.",
        fix="set trial.status and pass the trial",
    ),
    Adapt(
        "keras_tuner.Oracle.update_trial",
        _return_status,
        changed="1.2",
        reason="update_trial() returns the trial, not its status.",
        fix="read the .status of the result",
        silent=True,
        for_old_code=True,
    ),
]
