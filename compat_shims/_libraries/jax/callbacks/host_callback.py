"""`jax.experimental.host_callback`, on the callbacks that replaced it."""

from typing import Any, Callable, Optional

import jax
import numpy as np
from jax.experimental import io_callback

from compat_shims.toolkit import Change, deliberate


def _on_host(tree: Any) -> Any:
    return jax.tree_util.tree_map(np.asarray, tree)


def _refuse_device(name: str, wanted: Any) -> None:
    if wanted:
        raise deliberate(NotImplementedError(f"compat_shims: JAX's callbacks cannot honour {name}= any more."))


def id_tap(
    tap_func: Callable[..., Any],
    arg: Any,
    *,
    result: Any = None,
    tap_with_device: bool = False,
    device_index: int = 0,
) -> Any:
    _refuse_device("tap_with_device", tap_with_device)
    _refuse_device("device_index", device_index)
    jax.debug.callback(lambda value: tap_func(_on_host(value), ()), arg)
    return arg if result is None else result


def id_print(
    arg: Any,
    *,
    result: Any = None,
    tap_with_device: bool = False,
    device_index: int = 0,
    output_stream: Any = None,
    threshold: Optional[int] = None,
    **labels: Any,
) -> Any:
    def show(value: Any, transforms: Any) -> None:
        heading = " ".join(f"{name}: {label}" for name, label in sorted(labels.items()))
        with np.printoptions(threshold=threshold):
            print(*filter(None, [heading]), value, sep="\n", file=output_stream)

    return id_tap(show, arg, result=result, tap_with_device=tap_with_device, device_index=device_index)


def call(
    callback_func: Callable[..., Any],
    arg: Any,
    *,
    result_shape: Any = None,
    call_with_device: bool = False,
    device_index: int = 0,
) -> Any:
    _refuse_device("call_with_device", call_with_device)
    _refuse_device("device_index", device_index)

    def on_host(value: Any) -> Any:
        result = callback_func(_on_host(value))
        return None if result_shape is None else result

    def described(leaf: Any) -> Any:
        return leaf if hasattr(leaf, "dtype") else jax.ShapeDtypeStruct((), jax.numpy.result_type(leaf))

    return io_callback(on_host, jax.tree_util.tree_map(described, result_shape), arg)


def barrier_wait(logging_name: Optional[str] = None) -> None:
    jax.effects_barrier()


def replace_stub(change: Change) -> None:
    name = change.shim.id.split(".")[-2]
    function: Any = call if name == "call" else id_tap

    def logged(*args: Any, **kwargs: Any) -> Any:
        change.note()
        return function(*args, **kwargs)

    change.set(change.module, name, logged)
