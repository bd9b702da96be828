"""The learning phase: the global flag that Keras 3 replaced by the `training` argument."""

import sys
from contextlib import contextmanager
from typing import Any, Iterator

from keras.src.backend.common import global_state

from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.tensors import op_arguments, op_layers
from compat_shims.toolkit import Call, resolve, warn

# Kept in Keras's own state, so that clear_session() forgets them.
_SET = "compat_shims_learning_phase"
_ASSUMED = "compat_shims_assumed_phase"


class Phase(int):
    """0 or 1, and also the input by which a K.function is told the phase."""


def _outer_call() -> Any:
    return global_state.get_global_attribute("current_call_ctx")


def is_training() -> bool:
    flags = [getattr(_outer_call(), "training", None), *map(global_state.get_global_attribute, (_ASSUMED, _SET))]
    for flag in flags:
        if flag is not None:
            return bool(flag)
    # A loss runs after the model's call has ended.
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name != "train_step":
        frame = frame.f_back
    return frame is not None


def learning_phase() -> Phase:
    return Phase(is_training())


def set_learning_phase(value: Any) -> None:
    if value not in (0, 1):
        raise ValueError(f"The learning phase is 1 for training or 0 for inference, and cannot be {value!r}.")
    global_state.set_global_attribute(_SET, bool(value))


@contextmanager
def _holding(name: str, value: Any) -> Iterator[None]:
    before = global_state.get_global_attribute(name)
    global_state.set_global_attribute(name, bool(value))
    try:
        yield
    finally:
        global_state.set_global_attribute(name, before)


def learning_phase_scope(value: Any) -> Any:
    return _holding(_SET, value)


def assumed(training: bool) -> Any:
    return _holding(_ASSUMED, training)


def in_train_phase(x: Any, alt: Any, training: Any = None) -> Any:
    if training is None and _outer_call() is None:
        branches = [each() if callable(each) else each for each in (x, alt)]
        if op_arguments.symbolic_in(branches):
            return op_layers.apply(_by_phase, *branches)
        return _by_phase(*branches)
    if hasattr(training, "dtype"):
        return resolve("keras.backend.switch")(training, x, alt)
    chosen = x if (is_training() if training is None else training) else alt
    return chosen() if callable(chosen) else chosen


def _by_phase(x: Any, alt: Any) -> Any:
    return x if is_training() else alt


def in_test_phase(x: Any, alt: Any, training: Any = None) -> Any:
    return in_train_phase(alt, x, training)


def call_in_phase(call: Call) -> Any:
    layer, flag = call.instance, global_state.get_global_attribute(_SET)
    if flag is None or _outer_call() is not None or "training" in call.kwargs or len(call.args) > 1:
        return call.proceed()
    if not op_arguments.symbolic_in(call.args):
        call.kwargs["training"] = flag
        call.note()
    elif _fixes_the_phase_for_good(call):
        # Sequential calls its earlier layers again at each add().
        call.kwargs["training"] = vars(layer).setdefault("_phase_when_built", flag)
        call.note("A layer keeps the phase that was set when it was added, in fit() and predict() too.")
    return call.proceed()


def _fixes_the_phase_for_good(call: Call) -> bool:
    """Standalone Keras built the phase into the graph. In TensorFlow 2, fit() and predict() overrule it."""
    era = call.era()
    if era.precedes("2.4") or era.follows("2.4"):
        return era.precedes("2.4")
    is_standalone = dialect.is_standalone(era.traits)
    warn(
        "keras.backend.set_learning_phase",
        "Before Keras 2.4 a layer kept the phase that was set when it was added; since then fit() and predict() "
        f"overrule it. This code may be from either side of that. Using the {'older' if is_standalone else 'newer'} "
        "meaning. To settle it, add the comment `# compat-shims: keras<2.4` or `# compat-shims: keras>=2.4,<3`.",
    )
    return is_standalone


for _function in (learning_phase, in_train_phase, in_test_phase):
    vars(_function)["autograph_info__"] = None
