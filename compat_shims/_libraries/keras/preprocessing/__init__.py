"""Images and text: what keras.preprocessing lost or changed, and the package keras_preprocessing."""

from typing import Any, Callable, Dict

from compat_shims.shim import Adapt, Alias, Fallback, Namespace

_LEGACY = "keras.src.legacy.preprocessing."
_IMAGES = f"{__name__}.image_functions:"
# The package can still be installed beside any Keras, so it dates nothing.
_GONE: Dict[str, Any] = {"library": "keras", "dates_code": False, "fix": "import from tensorflow.keras.preprocessing"}
_IMAGE = ("keras.preprocessing.image", _LEGACY + "image")
_IMAGE_PARTS = "affine_transformations dataframe_iterator directory_iterator image_data_generator iterator"


class _Default:
    """An attribute that the instance is given the first time it is missed."""

    def __init__(self, name: str, make: Callable[[Any], Any]) -> None:
        self.name = name
        self.make = make

    def __get__(self, tokenizer: Any, cls: Any = None) -> Any:
        return self if tokenizer is None else vars(tokenizer).setdefault(self.name, self.make(tokenizer))


_NEWER_IN_TOKENIZERS = [
    _Default("analyzer", lambda tokenizer: None),
    _Default("oov_token", lambda tokenizer: None),
    _Default("index_word", lambda tokenizer: {index: word for word, index in tokenizer.word_index.items()}),
]

SHIMS = [
    Namespace("keras_preprocessing", **_GONE),
    *(
        Namespace("keras_preprocessing." + name, "keras.preprocessing." + name, **_GONE)
        for name in ("text", "sequence")
    ),
    *(
        Namespace(".".join(["keras_preprocessing.image", *part]), *_IMAGE, **_GONE)
        for part in [(), *zip([*_IMAGE_PARTS.split(), "numpy_array_iterator", "utils"])]
    ),
    Fallback(_LEGACY + "image.Iterator.next", _IMAGES + "next_batch", removed="3.0", fix="call next(iterator)"),
    *(
        Fallback(
            f"{package}text.Tokenizer.{default.name}",
            default,
            reason="This tokenizer was pickled before Keras gave tokenizers that attribute.",
            fix="save it again with to_json()",
            serves_own=True,
            dates_code=False,
        )
        for package in (_LEGACY, "keras.src.preprocessing.")
        for default in _NEWER_IN_TOKENIZERS
    ),
    *(
        Adapt(
            f"keras.{module}.load_img",
            _IMAGES + "load_img",
            changed="3.0",
            reason="load_img lost its second parameter, grayscale.",
            fix='write color_mode="grayscale", and name the arguments',
            keywords=["grayscale"],
            symptom="load_img() got an unexpected keyword argument 'grayscale'",
        )
        for module in ("utils", "preprocessing.image")
    ),
    *(
        Adapt(
            package + "image.ImageDataGenerator",
            f"{__name__}.augmentation:generator",
            changed="2.9",
            versions=versions,
            reason="width_shift_range now moves an image up and down, and height_shift_range sideways.",
            fix="exchange the two ranges",
            silent=True,
            for_old_code=True,
        )
        for package, versions in [(_LEGACY, ">=3"), ("keras.preprocessing.", ">=2.9,<3")]
    ),
    *(
        Fallback("keras.preprocessing.image." + name, _IMAGES + name, dates_code=False)
        for name in ("list_pictures", "apply_transform")
    ),
    *(
        Alias("keras.preprocessing.image." + name, f"{_LEGACY}image.{name}", dates_code=False)
        for name in ("DataFrameIterator", "flip_axis", "transform_matrix_offset_center")
    ),
]
