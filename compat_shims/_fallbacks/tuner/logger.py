"""The `logger` of a 1.0 tuner."""

from typing import Any, Callable

from compat_shims.toolkit import Call

__all__ = ["Logger"]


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


def connect(call: Call) -> None:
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
