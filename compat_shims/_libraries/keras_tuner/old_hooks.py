"""Tuners and oracles that were subclassed for keras-tuner 1.0."""

from compat_shims.shim import Adapt, Fallback

_TUNER = "keras_tuner.Tuner"
_BASE = "keras_tuner.engine.base_tuner.BaseTuner"
_RETURN = "return the metrics from run_trial()"
_OWN_FILES = "save the weights under get_trial_dir(), and override load_model()"

SHIMS = [
    Adapt(
        _BASE + "._run_and_update_trial",
        ".tuner.trials:result_of_inner_run",
        changed="1.1",
        reason="run_trial() used to report to the oracle, and must now return its results.",
        fix="write `return super().run_trial(...)`",
        symptom="The return value of Tuner.run_trial() is None",
    ),
    Adapt(
        _TUNER + ".run_trial",
        ".tuner.trials:keep_result",
        changed="1.1",
        reason="run_trial() used to report to the oracle, and must now return its results.",
        fix=_RETURN,
    ),
    Adapt(
        _TUNER + ".on_epoch_end",
        ".tuner.trials:report_epoch",
        changed="1.1",
        reason="on_epoch_end() used to save the model and report to the oracle, and now does nothing.",
        fix=_RETURN,
        silent=True,
        for_old_code=True,
    ),
    Adapt(
        _TUNER,
        ".tuner.trials:old_subclass",
        changed="1.1",
        reason="_build_and_fit_model() takes other arguments, and hypermodel.build() ignores the tuner's options.",
        fix="override HyperModel.fit(), and compile the model in its build()",
        silent=True,
    ),
    Adapt(
        _TUNER + "._build_and_fit_model",
        ".tuner.trials:packed_arguments",
        changed="1.1",
        reason="_build_and_fit_model() now takes the arguments of fit() unpacked.",
        fix="pass *fit_args and **fit_kwargs",
    ),
    *(
        Adapt(
            f"{_TUNER}.{method}",
            ".tuner.checkpoints:" + use,
            changed="1.1",
            reason="A Tuner no longer keeps a checkpoint for each step.",
            fix=_OWN_FILES,
        )
        for method, use in [("save_model", "save"), ("load_model", "load"), ("_get_checkpoint_fname", "file_name")]
    ),
    *(
        Fallback(f"{_TUNER}._{name}", ".tuner.checkpoints:" + name, removed="1.1", fix=_OWN_FILES)
        for name in ("checkpoint_model", "get_checkpoint_dir", "delete_checkpoint")
    ),
    Adapt(
        _BASE,
        ".tuner.logger:connect",
        changed="1.3",
        reason="logger= is now ignored.",
        fix="override the tuner's on_trial_begin() and on_trial_end()",
        keywords=("logger",),
        silent=True,
    ),
    Adapt(
        "keras_tuner.Oracle",
        ".tuner.oracles:old_subclass",
        changed="1.0.3",
        reason="An oracle's hooks were renamed or take other arguments, and overrides of the old ones are not called.",
        fix="rename them to populate_space() and score_trial(), and let end_trial() take the trial",
        silent=True,
    ),
    Adapt(
        "keras_tuner.Oracle.end_trial",
        ".tuner.oracles:end_by_id",
        changed="1.2",
        reason="end_trial() takes the trial, not its ID and status.",
        fix="set trial.status and pass the trial",
    ),
    Adapt(
        "keras_tuner.Oracle.update_trial",
        ".tuner.oracles:return_status",
        changed="1.2",
        reason="update_trial() returns the trial, not its status.",
        fix="read the .status of the result",
        silent=True,
        for_old_code=True,
    ),
]
