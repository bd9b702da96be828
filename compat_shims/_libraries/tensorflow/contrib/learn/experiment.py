"""Experiment and its runner, on one machine."""

from typing import Any, Optional, Tuple

from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless


class Experiment:
    def __init__(
        self,
        estimator: Any,
        train_input_fn: Any,
        eval_input_fn: Any,
        eval_metrics: Any = None,
        train_steps: Optional[int] = None,
        eval_steps: Optional[int] = 100,
        train_monitors: Any = None,
        eval_hooks: Any = None,
        *,
        min_eval_frequency: Optional[int] = None,
        eval_delay_secs: int = 120,
        export_strategies: Any = None,
        saving_listeners: Any = None,
    ) -> None:
        """`eval_delay_secs` is for a separate evaluator, and `min_eval_frequency` for evaluations along the way."""
        refuse_unless(export_strategies=not export_strategies, TF_CONFIG=not estimator.config.cluster_spec)
        self.estimator = estimator
        self.train_steps, self.eval_steps = train_steps, eval_steps
        self._train_input_fn, self._eval_input_fn = train_input_fn, eval_input_fn
        self._train_hooks, self._eval_hooks = list(train_monitors or ()), eval_hooks
        self._train_options = {"saving_listeners": saving_listeners} if saving_listeners else {}
        self._eval_options = {"metrics": eval_metrics} if eval_metrics else {}

    def extend_train_hooks(self, additional_hooks: Any) -> None:
        self._train_hooks.extend(additional_hooks)

    def train(self) -> Any:
        method, hooks = ("fit", "monitors") if hasattr(self.estimator, "fit") else ("train", "hooks")
        options = {hooks: self._train_hooks, **self._train_options}
        return getattr(self.estimator, method)(input_fn=self._train_input_fn, max_steps=self.train_steps, **options)

    def evaluate(self, *, name: Optional[str] = None) -> Any:
        return self.estimator.evaluate(
            input_fn=self._eval_input_fn, steps=self.eval_steps, hooks=self._eval_hooks, name=name, **self._eval_options
        )

    def train_and_evaluate(self) -> Tuple[Any, Any]:
        self.train()
        return self.evaluate(), []


def run(
    experiment_fn: Any,
    output_dir: Optional[str] = None,
    schedule: Optional[str] = None,
    run_config: Any = None,
    hparams: Any = None,
) -> Any:
    if (output_dir is None) == (run_config is None) or (output_dir and hparams is not None):
        raise ValueError("give either output_dir, or run_config and hparams")
    experiment = experiment_fn(output_dir) if run_config is None else experiment_fn(run_config, hparams)
    return getattr(experiment, schedule or "train_and_evaluate")()
