"""Estimator's link to the distribute coordinator, for all that does not need it.

That is one machine with any strategy, and a cluster of parameter servers without one.
"""

from typing import Any, Dict

__all__ = ["init_run_config", "should_run_distribute_coordinator"]


def init_run_config(config: Any, tf_config: Dict[str, Any]) -> None:
    bundle = config._experimental_distribute
    for role in ("train_distribute", "eval_distribute"):
        strategy = getattr(bundle, role, None)
        if strategy and getattr(config, "_" + role):
            raise ValueError(f"{role} is given twice: by itself and in experimental_distribute")
        if strategy:
            setattr(config, "_" + role, strategy)
    jobs = tf_config.get("cluster", {})
    if config._train_distribute and (getattr(bundle, "remote_cluster", None) or (jobs and "master" not in jobs)):
        raise NotImplementedError(
            "compat_shims: an Estimator with a strategy that spans machines needs the distribute coordinator, which "
            'this TensorFlow lacks. Lasting fix: pip install "tensorflow<2.16"'
        )
    config._distribute_coordinator_mode = None
    config._init_distributed_setting_from_environment_var(tf_config)
    config._maybe_overwrite_session_config_for_distributed_training()


def should_run_distribute_coordinator(config: Any) -> bool:
    """`init_run_config` refuses every configuration that would."""
    return False
