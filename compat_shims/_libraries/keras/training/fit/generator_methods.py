"""`fit_generator`, `evaluate_generator` and `predict_generator`, and the keywords that they had in Keras 1."""

import math
from itertools import chain
from typing import Any, Dict, Sequence, Tuple

from compat_shims.toolkit import Call, caller_era, deliberate, warn

_WORKERS = ("max_queue_size", "workers", "use_multiprocessing")
_FIT = ("generator", "steps_per_epoch", "epochs", "verbose", "callbacks", "validation_data", "validation_steps")
_FIT_REST = ("class_weight", *_WORKERS, "shuffle", "initial_epoch")
_KERAS_1_NAMES = {
    "nb_epoch": "epochs",
    "nb_worker": "workers",
    "pickle_safe": "use_multiprocessing",
    "max_q_size": "max_queue_size",
    "samples_per_epoch": "steps_per_epoch",
    "nb_val_samples": "validation_steps",
    "val_samples": "steps",
}


def fit_generator(self: Any, *args: Any, **kwargs: Any) -> Any:
    # Keras 2.3 put validation_freq before class_weight.
    has_frequency = len(args) > len(_FIT) and isinstance(args[len(_FIT)], (int, list))
    order = (*_FIT, *(["validation_freq"] if has_frequency else []), *_FIT_REST)
    generator, kwargs = _named(order, args, kwargs)
    return self.fit(generator, **kwargs)


def evaluate_generator(self: Any, *args: Any, **kwargs: Any) -> Any:
    generator, kwargs = _named(_order_for_one_pass(args), args, kwargs)
    return self.evaluate(generator, **{"verbose": 0, **kwargs})


def predict_generator(self: Any, *args: Any, **kwargs: Any) -> Any:
    generator, kwargs = _named(_order_for_one_pass(args), args, kwargs)
    return self.predict(generator, **{"verbose": 0, **kwargs})


def keras_1_keywords(call: Call) -> Any:
    """For the `*_generator` methods where Keras still has them."""
    if not _KERAS_1_NAMES.keys().isdisjoint(call.kwargs):
        call.note("Passing Keras 1's keywords under their new names.")
        _translate(call.args[0] if call.args else call.kwargs.get("generator"), call.kwargs)
    return call.proceed()


def _order_for_one_pass(args: Sequence[Any]) -> Tuple[str, ...]:
    has_callbacks = len(args) > 2 and not isinstance(args[2], int)
    return ("generator", "steps", *(["callbacks"] if has_callbacks else []), *_WORKERS, "verbose")


def _named(order: Sequence[str], args: Sequence[Any], kwargs: Dict[str, Any]) -> Tuple[Any, Dict[str, Any]]:
    named = dict(zip(order, args), **kwargs)
    if len(named) < len(args) + len(kwargs) or "generator" not in named:
        raise TypeError(f"Expected each of {', '.join(order)} at most once, and a generator.")
    generator = named.pop("generator")
    if caller_era("keras").precedes("2.0"):
        generator = _count_samples(generator, named, kwargs)
    _translate(generator, named)
    # Any worker option selects Keras 2's order of batches, whatever the caller's era.
    named.setdefault("max_queue_size", 10)
    return generator, named


def _count_samples(generator: Any, named: Dict[str, Any], by_keyword: Dict[str, Any]) -> Any:
    """Keras 1 drew batches until it had so many samples. Returns the generator to go on with."""
    for old in ("samples_per_epoch", "val_samples", "nb_val_samples"):
        new = _KERAS_1_NAMES[old]
        samples = None if new in by_keyword else named.pop(old, None) or named.get(new)
        if samples and old != "nb_val_samples":
            generator, named[new] = _in_batches(generator, samples)
        elif samples and hasattr(named.get("validation_data"), "__next__"):
            named["validation_data"], named[new] = _in_batches(named["validation_data"], samples)
    return generator


def _in_batches(generator: Any, samples: int) -> Tuple[Any, int]:
    if hasattr(generator, "batch_size"):
        return generator, math.ceil(samples / generator.batch_size)
    first = inputs = next(generator)
    while isinstance(inputs, (tuple, list, dict)):
        inputs = next(iter(inputs.values() if isinstance(inputs, dict) else inputs))
    return chain([first], generator), math.ceil(samples / len(inputs))


def _translate(generator: Any, kwargs: Dict[str, Any]) -> None:
    """As Keras 2 did, which is where most programs with these keywords last ran."""
    for old in [name for name in _KERAS_1_NAMES if name in kwargs]:
        new, value = _KERAS_1_NAMES[old], kwargs.pop(old)
        if new in kwargs:
            raise deliberate(TypeError(f"compat_shims: got both {old}= and its new name {new}="))
        if old == "samples_per_epoch" and hasattr(generator, "batch_size"):
            value //= generator.batch_size
        elif "samples" in old:
            warn(
                old,
                f"{old}= counted samples in Keras 1, and batches in Keras 2. It counts batches here, so a Keras 1 "
                f"program draws more data than it did. To settle it, pass the number of batches as {new}=, or "
                "add the comment `# compat-shims: keras<2.0`.",
            )
        kwargs[new] = value
