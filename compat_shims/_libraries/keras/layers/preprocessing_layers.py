"""Arguments and defaults that the preprocessing layers had while they were experimental."""

from functools import partial
from typing import TYPE_CHECKING, Any, Iterator

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.layer_arguments import kind_of
from compat_shims._libraries.keras.shared.layer_findings import changed_layers
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims.shim import Adapt, Clue, Fallback, Hazard, Order
from compat_shims.toolkit import Call, argument, name_positionals

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_LAYERS = "keras.layers."
_LOOKUPS = ("StringLookup", "IntegerLookup")
_PUBLIC_IN_2_6 = "Rescaling Resizing TextVectorization Normalization StringLookup RandomFlip RandomRotation"


def lookup(call: Call) -> Any:
    kind, kwargs = kind_of(call), call.kwargs
    is_given = len(call.args) > 2 or "mask_token" in kwargs or "mask_value" in kwargs
    if not is_given and predates(call.era(), "2.6", f"{kind}'s default of mask_token="):
        kwargs["mask_token"] = "" if kind == "StringLookup" else 0
        call.note(because=call.era().because())
    return call.proceed()


def text_vectorization(call: Call) -> Any:
    kwargs = call.kwargs
    has_limit = any(call.args[:1]) or kwargs.get("max_tokens")
    matters = has_limit and kwargs.get("output_mode") not in (None, "int") and "pad_to_max_tokens" not in kwargs
    if matters and predates(call.era(), "2.5", "The default of pad_to_max_tokens="):
        kwargs["pad_to_max_tokens"] = True
        call.note(because=call.era().because())
    return call.proceed()


def discretization(call: Call) -> Any:
    if "bins" in call.kwargs:
        bins = call.kwargs.pop("bins")
        name = "num_bins" if isinstance(bins, int) else "bin_boundaries"
        call.note(f"Passing bins= as {name}=.")
        call.kwargs[name] = bins
    return call.proceed()


def random_contrast(call: Call) -> None:
    if len(call.args) == 2 and (call.args[1] is None or isinstance(call.args[1], int)):
        call.note("The second positional argument is the seed.")
        name_positionals(call, ("factor", "seed"))
    factor, has_range = argument(call, 0, "factor"), argument(call, 1, "value_range") is not None
    call.proceed()
    layer, made = call.instance, age.current()
    if not made.precedes("3.0", "The range of RandomContrast's factors"):
        return
    call.note(because=made.because())
    layer.factor = tuple(factor) if isinstance(factor, (list, tuple)) else (factor, factor)
    if not has_range and made.precedes("2.9", "Whether RandomContrast clips its output"):
        layer.value_range = (float("-inf"), float("inf"))
    # Keras 2.9 to 2.11 drew a factor for each image, as Keras 3 does.
    is_per_image = made.precedes("2.12", "") and not made.may_precede("2.9")
    if not is_per_image and hasattr(layer, "get_random_transformation"):
        around(layer, "get_random_transformation", _one_for_the_batch)


def _one_for_the_batch(original: Any, *args: Any, **kwargs: Any) -> Any:
    return {name: drawn[:1] for name, drawn in original(*args, **kwargs).items()}


def random_crop(call: Call) -> None:
    call.proceed()
    if age.current().precedes("3.0", "What RandomCrop does outside training"):
        around(call.instance, "transform_images", partial(_resized_outside_training, call))


def _resized_outside_training(call: Call, original: Any, images: Any, transformation: Any, training: Any = True) -> Any:
    if training:
        return original(images, transformation, training=training)
    from keras.src.utils.image_utils import smart_resize

    layer = call.instance
    call.note()
    return smart_resize(
        images, (layer.height, layer.width), data_format=layer.data_format, backend_module=layer.backend
    )


def _find_contrast(subject: "Subject") -> Iterator["Finding"]:
    return changed_layers(subject, _LAYERS + "RandomContrast", "RandomContrast", standalone="3.0", tf_keras="3.0")


def vocab_size(self: Any) -> Any:
    return self.vocabulary_size()


SHIMS = [
    Adapt(
        _LAYERS + "IntegerLookup",
        renamed={"max_values": "max_tokens", "mask_value": "mask_token", "oov_value": "oov_token"},
        changed="3.0",
    ),
    Adapt(_LAYERS + "CategoryEncoding", renamed={"max_tokens": "num_tokens"}, changed="3.0"),
    Adapt(
        _LAYERS + "Discretization",
        discretization,
        changed="3.0",
        reason="bins= held either the boundaries or their number.",
        fix="write bin_boundaries= or num_bins=",
        keywords=("bins",),
    ),
    *(
        Adapt(
            f"{_LAYERS}{name}.mask_token",
            lookup,
            wraps=_LAYERS + name,
            changed="2.6",
            reason="Index 0 was kept for a mask token by default, so every other index was one higher.",
            fix='pass mask_token="" for strings, or mask_token=0 for integers',
            silent=True,
            for_old_code=True,
        )
        for name in _LOOKUPS
    ),
    Adapt(
        _LAYERS + "TextVectorization",
        text_vectorization,
        changed="2.5",
        reason="Counts and their like were padded to max_tokens by default.",
        fix="pass pad_to_max_tokens=True",
        silent=True,
        for_old_code=True,
    ),
    Adapt(
        _LAYERS + "RandomContrast",
        random_contrast,
        changed="3.0",
        reason="A single factor lowered the contrast as well as raising it, and a batch shared one draw.",
        fix="pass a pair, such as RandomContrast((0.5, 0.5))",
        for_old_code=True,
    ),
    Adapt(
        _LAYERS + "RandomCrop",
        random_crop,
        changed="3.0",
        reason="Outside training it resized the image's middle to its size. It now leaves the image as it is.",
        fix="add Resizing(height, width, crop_to_aspect_ratio=True) after it",
        for_old_code=True,
    ),
    Hazard("keras", _find_contrast, ">=3"),
    *(
        Fallback(
            f"{_LAYERS}{name}.vocab_size",
            vocab_size,
            removed="3.0",
            fix="call vocabulary_size()",
            dates_code=False,
        )
        for name in _LOOKUPS
    ),
    Order(_LAYERS + "IntegerLookup", _LAYERS + "IntegerLookup.mask_token", _LAYERS + "IntegerLookup"),
    *(Clue("keras", since="2.6", name=_LAYERS + name) for name in _PUBLIC_IN_2_6.split()),
]
