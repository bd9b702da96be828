"""What a seed gave: initial weights, dropout masks, noise and the order of batches.

Start at `schemes`, which says how each Keras drew its numbers. Nothing changes for a program that sets no seed.
"""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.tensorflow import numpy_stream
from compat_shims.shim import Hazard, Patch
from compat_shims.toolkit import SILENT, Call, Change, argument, is_running

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_INITIALIZERS = ("RandomNormal", "RandomUniform", "TruncatedNormal", "VarianceScaling", "Orthogonal")
_ADAPTER_3 = "keras.src.trainers.data_adapters.array_data_adapter.ArrayDataAdapter"
_ADAPTER_2 = "keras.src.engine.data_adapter.TensorLikeDataAdapter"
_EPOCHS = "keras.src.backend.tensorflow.trainer.TFEpochIterator.enumerate_epoch"
_CELL_2 = "keras.src.layers.rnn.dropout_rnn_cell_mixin.DropoutRNNCellMixin"
_SEEDING = ("numpy.random.seed", ".random.set_seed", ".utils.set_random_seed")
_FIX = "start from saved weights, or take the numbers that this Keras gives for the seed"


def _load_keras() -> bool:
    """Whether it runs on TensorFlow, whose generator the old numbers came from."""
    return bool(import_module("keras").backend.backend() == "tensorflow")


def _initial_weights(change: Change) -> None:
    if not _load_keras():
        return
    for name in _INITIALIZERS:
        change.wrap(f"keras.initializers.{name}.__call__", f"{__name__}.initial_weights:initialize")
    change.wrap("keras.backend.clear_session", schemes.forget_graph_seed)
    if is_running("keras", ">=3"):
        change.wrap("keras.utils.clear_session", schemes.forget_graph_seed)
        change.wrap("keras.utils.set_random_seed", schemes.restart_keras_stream)
        for module in ("random.seed_generator", "backend.tensorflow.random"):
            change.wrap(f"keras.src.{module}.make_default_seed", schemes.spare_pythons_stream)


def _masks(change: Change) -> None:
    if _load_keras():
        change.wrap("keras.layers.Layer", partial(_watch_calls_if_seeded, change))
        for name in ("LSTM", "GRU", "LSTMCell", "GRUCell"):
            change.wrap("keras.layers." + name, _mask_for_each_gate)
        for name in ("Dropout", "AlphaDropout"):
            change.wrap("keras.layers." + name, partial(_watch_calls_if_seeded, change))
        if not is_running("keras", ">=3"):
            # A cell binds its methods for masks before it is a layer.
            change.wrap(_CELL_2, partial(_watch_calls_if_seeded, change))


def _watch_calls_if_seeded(change: Change, call: Call) -> Any:
    """Every call of a layer passes through the hooks, so they wait for a program that needs them."""
    seed = argument(call, 2, "seed") if "Dropout" in call.shim.wraps else None
    if schemes.current(seed):
        import_module(f"{__name__}.layer_calls").watch(change)
    elif seed is not None and is_running("keras", ">=3") and schemes.caller().is_old:
        schemes.differs("Keras 3 draws other masks from a layer's own seed=.")
    return call.proceed()


def _mask_for_each_gate(call: Call) -> Any:
    drops = call.kwargs.get("dropout") or call.kwargs.get("recurrent_dropout")
    if drops and "implementation" not in call.kwargs and schemes.current() in schemes.IN_A_GRAPH:
        if not call.era().follows("2.3"):
            call.note("Each gate of a recurrent layer has a dropout mask of its own.", because=call.era().because())
            call.kwargs["implementation"] = 1
            if is_running("keras", ">=3") and hasattr(call.instance, "inner_loop"):
                # Keras 3 tries cuDNN first, and fails there on more than one mask.
                call.kwargs["use_cudnn"] = False
    return call.proceed()


def _shuffles(change: Change) -> None:
    if _load_keras():
        adapter, use = (_ADAPTER_3, "on_keras_3") if is_running("keras", ">=3") else (_ADAPTER_2, "on_keras_2")
        change.wrap(adapter, lambda call: getattr(import_module(f"{__name__}.shuffles"), use)(change, call))
        change.wrap("keras.Model.fit", f"{__name__}.shuffles:before_fit")
        if is_running("keras", ">=3,<3.5"):
            change.wrap(_EPOCHS, f"{__name__}.shuffles:begin_epoch")


def _data_sets(change: Change) -> None:
    for name in ("imdb", "reuters", "boston_housing"):
        change.wrap(f"keras.datasets.{name}.load_data", f"{__name__}.data_sets:load_data")


def _out_of_reach(change: Change) -> None:
    if is_running("keras", "<2.13") or not _load_keras():
        change.wrap("keras.layers.Layer", _warn_if_seeded)


def _warn_if_seeded(call: Call) -> Any:
    scheme = schemes.current()
    is_installed_way = scheme == schemes.TF_KERAS_2 and is_running("keras", "<2.10")
    if scheme is not None and not is_installed_way:
        schemes.differs("The old draws are restored only on Keras 2.13 and later, with the TensorFlow backend.")
    return call.proceed()


def _find(subject: "Subject") -> Iterator["Finding"]:
    """One for the file is enough, and only if it has a part in a program that makes layers."""
    if subject.predates("keras", "3.0") and subject.program_mentions(["layers"]):
        for use in [each for each in subject.uses if each.call and each.name.endswith(_SEEDING)][:1]:
            message = "This seed gives other initial weights, dropout and shuffles than in Keras 2."
            yield subject.finding(use.node, SILENT, "seed", message, subject.entry("keras.seeds.initial_weights"))


SHIMS: List[Any] = [
    Patch("keras.seeds." + name, apply, written_before="3.0", per_file=True, versions=">=2.13", reason=reason, fix=_FIX)
    for name, apply, reason in [
        ("initial_weights", _initial_weights, "A seed gave other initial weights."),
        ("masks", _masks, "A seed gave other dropout masks and noise."),
        ("shuffles", _shuffles, "A seed gave fit another order of samples."),
    ]
]
SHIMS += [
    Hazard("keras", _find, ">=3"),
    Patch(
        "keras.seeds.numpy_stream", numpy_stream.put_back, per_file=True, written_before="3.0", **numpy_stream.ADVICE
    ),
    Patch(
        "keras.seeds.data_sets",
        _data_sets,
        written_before="3.0",
        mentioning="load_data",
        per_file=True,
        versions=">=2.6",
        reason="load_data reseeded NumPy's global generator, and now has one of its own.",
        fix="call np.random.seed after load_data, and take the numbers that follow",
    ),
    Patch(
        "keras.seeds.out_of_reach",
        _out_of_reach,
        written_before="3.0",
        mentioning="seed",
        per_file=True,
        versions=">=2.4",
        reason="A seed gave other numbers, which this Keras cannot be made to draw.",
        fix=_FIX,
    ),
]
