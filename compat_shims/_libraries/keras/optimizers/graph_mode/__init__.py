"""The optimizers of Keras 2.11 to 2.15 and of tf-keras cannot train a model while eager execution is off."""

from typing import Any, Dict, Iterator

from compat_shims.shim import Adapt, Fallback, Shim

_WORDS: Dict[str, Any] = {
    "reason": "The optimizers that came with Keras 2.11 cannot train in a graph.",
    "fix": "take the optimizer from keras.optimizers.legacy, or leave eager execution on",
}


def in_graphs(package: str, versions: str, engine: str = "src.engine") -> Iterator[Shim]:
    for method, use in [("_set_optimizer", "on_compile"), ("_make_train_function", "on_training")]:
        yield Adapt(
            f"{package}.optimizers.graph_mode",
            f"{__name__}.conversion:{use}",
            wraps=f"{package}.{engine}.training_v1.Model.{method}",
            versions=versions,
            symptom="object has no attribute 'get_updates'",
            **_WORDS,
        )
    for method in ("get_updates", "get_gradients"):
        use = f"{__name__}.conversion:{method}"
        yield Fallback(f"{package}.optimizers.Optimizer.{method}", use, removed="2.11", only_on=versions, **_WORDS)


SHIMS = [*in_graphs("keras", ">=2.11,<2.13", "engine"), *in_graphs("keras", ">=2.13,<3")]
