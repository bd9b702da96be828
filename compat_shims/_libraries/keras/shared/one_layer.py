"""Small tools for changing one layer."""

from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from typing import Any, Callable, Iterator, Union

from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import deliberate


@contextmanager
def passed_on() -> Iterator[None]:
    """Errors raised inside are about the user's model or file, and so are theirs to see."""
    try:
        yield
    except Exception as error:
        deliberate(error)
        raise


def around(owner: Any, method: Union[str, internals.Private], replacement: Callable[..., Any]) -> None:
    """Give one object `replacement(original, ...)` for a method, under the signature that Keras inspects."""
    name = method if isinstance(method, str) else method.confirmed()
    original = getattr(owner, name)
    bound = partial(replacement, original)

    @wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return bound(*args, **kwargs)

    vars(owner)[name] = wrapper


@contextmanager
def outside_tracing() -> Iterator[None]:
    """Keras 3 puts off making variables while it infers shapes, and discards what is assigned to them meanwhile."""
    import keras
    from keras.src.backend.common import global_state

    scope = global_state.get_global_attribute("stateless_scope")
    with ExitStack() as stack:
        if keras.backend.backend() == "tensorflow":
            import tensorflow as tf

            stack.enter_context(tf.init_scope())
        global_state.set_global_attribute("stateless_scope", None)
        stack.callback(global_state.set_global_attribute, "stateless_scope", scope)
        yield


def after_build(layer: Any, action: Callable[[], object]) -> None:
    """Run `action` once, as soon as the layer has its weights."""
    pending = [action]

    def build(original: Any, *args: Any, **kwargs: Any) -> None:
        with outside_tracing():
            original(*args, **kwargs)
            if pending:
                pending.pop()()

    around(layer, "build", build)


def start_with(layer: Any, weights: Any) -> None:
    """Honour `weights=`."""
    import numpy as np

    after_build(layer, lambda: layer.set_weights([np.asarray(each) for each in weights]))


@contextmanager
def unlocked(layer: Any) -> Iterator[None]:
    """Keras 3 refuses new state in a built layer."""
    tracker = internals.tracker(layer)
    was_locked, tracker.locked = tracker.locked, False
    try:
        yield
    finally:
        tracker.locked = was_locked


def plain_name(name: str) -> str:
    return name.replace("/", "_")
