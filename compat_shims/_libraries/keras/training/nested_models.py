"""A compiled model inside another, such as a GAN's discriminator, keeps its results to itself.

Keras 3 before 3.6 reports the inner model's as the outer one's, and 3.6 and 3.7 undo the inner model's compile().
"""

from functools import partial
from typing import Any, List, Set

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of
from compat_shims._libraries.keras.training.trainable_weights import is_pinned
from compat_shims.shim import Adapt, Patch
from compat_shims.toolkit import Call, Change, resolve

_FIX = 'pip install "keras>=3.8"'


def _compiled_inside(model: Any) -> List[Any]:
    return [each for each in internals.all_layers(model, include_self=False) if getattr(each, "compiled", False)]


def _keep_compiled(call: Call) -> None:
    inner = _compiled_inside(call.instance)
    if not inner or era_of(call).is_modern():
        return call.proceed()
    for model in inner:
        for method in ("make_train_function", "make_test_function"):
            around(model, method, partial(_noting, call))


def _noting(call: Call, original: Any, *args: Any, **kwargs: Any) -> Any:
    call.note()
    return original(*args, **kwargs)


def _of_outputs(model: Any) -> List[Any]:
    return list(getattr(internals.compile_loss(model), "metrics", ()))


def _list_own_metrics(change: Change) -> None:
    model_class = resolve("keras.Model")
    real = model_class.metrics

    def metrics(model: Any) -> Any:
        listed = real.__get__(model)
        if not (model.compiled and (is_pinned(model) or compiled_by_old_code(model))):
            return listed
        foreign: Set[int] = set()
        for inner in _compiled_inside(model):
            own = [internals.loss_tracker(inner), internals.compile_metrics(inner), *_of_outputs(inner)]
            foreign.update(map(id, own))
        kept = {id(each): each for each in listed + _of_outputs(model) if id(each) not in foreign}
        if list(kept) != list(map(id, listed)):
            change.note()
        return list(kept.values())

    change.set(model_class, "metrics", property(metrics))


SHIMS = [
    Patch(
        "keras.Model.metrics",
        _list_own_metrics,
        versions=">=3,<3.6",
        reason="A model reported the loss of each of its outputs, and nothing of a compiled model inside it.",
        fix=_FIX,
    ),
    Adapt(
        "keras.Model.compile.inner_models",
        _keep_compiled,
        wraps="keras.src.trainers.trainer.Trainer._clear_previous_trainer_metrics",
        versions=">=3.6,<3.8",
        reason="A compiled model could still be trained after another had been compiled around it.",
        fix=_FIX,
    ),
]
