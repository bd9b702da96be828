"""What the shims for `Model.compile` share: its arguments, and how they are dealt out to the outputs."""

from contextlib import contextmanager
from typing import Any, Dict, Iterator, List, Optional

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import remember
from compat_shims.toolkit import Call, is_running, name_positionals

_LATER = ("weighted_metrics", "run_eagerly", "steps_per_execution", "jit_compile")
KERAS_2_ORDER = ("optimizer", "loss", "metrics", "loss_weights", *_LATER)
_KERAS_3_ORDER = ("optimizer", "loss", "loss_weights", "metrics", *_LATER)


def enter_compile(call: Call) -> None:
    """Date the model and name the arguments. Each shim does so itself, since any other may have been skipped."""
    remember(call)
    if call.args and is_running("keras", ">=3"):
        name_positionals(call, (*_KERAS_3_ORDER, "auto_scale_loss"))
    elif call.args:
        name_positionals(call, (*KERAS_2_ORDER, "pss_evaluation_shards"))


def output_names(model: Any) -> List[str]:
    """The names that an argument can give the outputs by. Empty where they are not known before the first call."""
    outputs = internals.outputs_struct.get(model)
    return sorted(outputs) if isinstance(outputs, dict) else list(getattr(model, "output_names", None) or ())


def by_output(given: Any, names: List[str], default: Optional[float]) -> List[Any]:
    if isinstance(given, dict):
        by_name: Dict[str, Any] = given
        return [by_name.get(name, default) for name in names]
    return list(given) if isinstance(given, (list, tuple)) else [given] * len(names)


def as_column(y_true: Any, y_pred: Any) -> Any:
    """Keras 2 gave losses and metrics one-dimensional targets as a column."""
    is_flat = len(getattr(y_true, "shape", ())) == 1 and len(getattr(y_pred, "shape", ())) == 2
    return y_true[:, None] if is_flat else y_true


@contextmanager
def uncompiled(model: Any) -> Iterator[None]:
    """Keras 3 puts the losses of a model, and of those inside it, into its description, and cannot name them all."""
    compiled = [each for each in internals.all_layers(model) if vars(each).get("compiled") is True]
    for each in compiled:
        vars(each)["compiled"] = False
    try:
        yield
    finally:
        for each in compiled:
            vars(each)["compiled"] = True
