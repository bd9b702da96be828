"""A checkpoint for each reported step, as a 1.0 Tuner kept them."""

import os
from typing import Any, Dict

from compat_shims.shim import Adapt, Fallback
from compat_shims.toolkit import Call, require, resolve

_KEPT_STEPS = 10
_OWN_FILES = "save the weights under get_trial_dir(), and override load_model()"


def _save(call: Call) -> None:
    tuner, given = call.instance, _named(call, "trial_id", "model", "step")
    trial_id, step = given["trial_id"], given.get("step", 0)
    call.note("Saving the weights for get_best_models().")
    checkpoint_model(tuner, given["model"], trial_id, step)
    if step > _KEPT_STEPS:
        metrics, objective = tuner.oracle.get_trial(trial_id).metrics, tuner.oracle.objective.name
        if metrics.exists(objective) and metrics.get_best_step(objective) != step - _KEPT_STEPS:
            delete_checkpoint(tuner, trial_id, step - _KEPT_STEPS)


def _load(call: Call) -> Any:
    tuner, trial = call.instance, _named(call, "trial")["trial"]
    if not _files().exists(_folder(tuner, trial.trial_id, trial.best_step)):
        return call.proceed()
    call.note("Loading the weights that were saved at the trial's best step.")
    model = tuner._try_build(trial.hyperparameters)
    if not model.built and _files().exists(_build_config(tuner, trial.trial_id)):
        model.build_from_config(resolve("keras_tuner.utils").load_json(_build_config(tuner, trial.trial_id)))
    with resolve("keras_tuner.engine.tuner.maybe_distribute")(tuner.distribution_strategy):
        model.load_weights(_file(tuner, trial.trial_id, trial.best_step))
    return model


def _file_name(call: Call) -> Any:
    given = _named(call, "trial_id", "epoch")
    if "epoch" not in given:
        return call.proceed()
    call.note("Naming the checkpoint of one step.")
    return _file(call.instance, given["trial_id"], given["epoch"])


def checkpoint_model(self: Any, model: Any, trial_id: str, epoch: int) -> str:
    file = _file(self, trial_id, epoch)
    model.save_weights(file)
    if file.endswith(".weights.h5"):
        resolve("keras_tuner.utils").save_json(_build_config(self, trial_id), model.get_build_config())
    return file


def get_checkpoint_dir(self: Any, trial_id: str, epoch: int) -> str:
    _files().makedirs(_folder(self, trial_id, epoch))
    return _folder(self, trial_id, epoch)


def delete_checkpoint(self: Any, trial_id: str, epoch: int) -> None:
    if _files().exists(_folder(self, trial_id, epoch)):
        _files().rmtree(_folder(self, trial_id, epoch))


def _folder(tuner: Any, trial_id: str, step: Any) -> str:
    return os.path.join(tuner.get_trial_dir(trial_id), "checkpoints", f"epoch_{step}")


def _file(tuner: Any, trial_id: str, step: int) -> str:
    """The file has the name, and so the format, that the installed release gives its own checkpoint."""
    name = os.path.basename(resolve("keras_tuner.Tuner")._get_checkpoint_fname(tuner, trial_id))
    return os.path.join(get_checkpoint_dir(tuner, trial_id, step), name)


def _build_config(tuner: Any, trial_id: str) -> str:
    return os.path.join(tuner.get_trial_dir(trial_id), "build_config.json")


def _files() -> Any:
    return require("tensorflow").io.gfile


def _named(call: Call, *order: str) -> Dict[str, Any]:
    return dict(zip(order, call.args), **call.kwargs)


SHIMS = [
    *(
        Adapt(
            "keras_tuner.Tuner." + method,
            use,
            changed="1.1",
            reason="A Tuner no longer keeps a checkpoint for each step.",
            fix=_OWN_FILES,
        )
        for method, use in [("save_model", _save), ("load_model", _load), ("_get_checkpoint_fname", _file_name)]
    ),
    *(
        Fallback("keras_tuner.Tuner._" + method.__name__, method, removed="1.1", fix=_OWN_FILES)
        for method in (checkpoint_model, get_checkpoint_dir, delete_checkpoint)
    ),
]
