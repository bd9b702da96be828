"""The `logger` of a 1.0 tuner."""

from typing import Any, Callable

from compat_shims.shim import Adapt, Explain, Fallback, Namespace
from compat_shims.toolkit import Call

__all__ = ["Logger"]

_FIX = "override the tuner's on_trial_begin() and on_trial_end()"
_CLOSED = "The service that it reported to is closed."


class Logger:
    """Is told of a search's progress. A subclass defines all four methods."""

    def register_tuner(self, tuner_state: Any) -> None:
        raise NotImplementedError

    def register_trial(self, trial_id: str, trial_state: Any) -> None:
        raise NotImplementedError

    def report_trial_state(self, trial_id: str, trial_state: Any) -> None:
        raise NotImplementedError

    def exit(self) -> None:
        raise NotImplementedError


def _connect(call: Call) -> None:
    tuner, logger = call.instance, call.kwargs.pop("logger", None)
    call.proceed()
    if logger is None:
        return
    call.note("Reporting the search's progress to logger=.")
    tuner.logger = logger
    _before(tuner, "on_search_begin", lambda: logger.register_tuner(tuner.get_state()))
    _before(tuner, "on_trial_begin", lambda trial: logger.register_trial(trial.trial_id, trial.get_state()))
    _before(tuner, "on_trial_end", lambda trial: logger.report_trial_state(trial.trial_id, trial.get_state()))
    _before(tuner, "on_search_end", logger.exit)


def _before(tuner: Any, hook: str, report: Callable[..., Any]) -> None:
    run = getattr(tuner, hook)

    def reporting(*args: Any) -> Any:
        report(*args)
        return run(*args)

    setattr(tuner, hook, reporting)


SHIMS = [
    Namespace("keras_tuner.engine.logger", f"{__name__}:", removed="1.3", fix=_FIX, serves_own=True),
    Fallback("keras_tuner.Logger", Logger, removed="1.3", fix=_FIX, serves_own=True),
    Explain("keras_tuner.CloudLogger", removed="1.3", reason=_CLOSED, fix="remove logger="),
    Explain("keras_tuner.engine.logger.CloudLogger", removed="1.3", reason=_CLOSED, fix="remove logger="),
    Adapt(
        "keras_tuner.engine.base_tuner.BaseTuner",
        _connect,
        changed="1.3",
        reason="logger= is now ignored.",
        fix=_FIX,
        keywords=("logger",),
        silent=True,
    ),
]
