"""Arguments and members that the data helpers lost."""

from compat_shims.shim import Adapt, Fallback

_LEGACY = "keras.src.legacy.preprocessing."
_DATA = ".keras_utils.data:"

SHIMS = [
    Fallback(
        _LEGACY + "image.Iterator.next", ".keras_utils.images:next_batch", removed="3.0", fix="call next(iterator)"
    ),
    *(
        Fallback(
            f"{package}text.Tokenizer.{name}",
            _DATA + name,
            reason="This tokenizer was pickled before Keras gave tokenizers that attribute.",
            fix="save it again with to_json()",
            serves_own=True,
            dates_code=False,
        )
        for package in (_LEGACY, "keras.src.preprocessing.")
        for name in ("analyzer", "oov_token", "index_word")
    ),
    *(
        Adapt(
            f"keras.{module}.load_img",
            ".keras_utils.images:load_img",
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
            ".keras_utils.augmentation:generator",
            changed="2.9",
            versions=versions,
            reason="width_shift_range now moves an image up and down, and height_shift_range sideways.",
            fix="exchange the two ranges",
            silent=True,
            for_old_code=True,
        )
        for package, versions in [(_LEGACY, ">=3"), ("keras.preprocessing.", ">=2.9,<3")]
    ),
    Adapt(
        "keras.utils.to_categorical",
        _DATA + "to_categorical",
        renamed={"y": "x", "nb_classes": "num_classes"},
        changed="3.0",
        reason="to_categorical took a dtype, which was float32 by default; it now gives float64.",
        fix='call .astype("float32") on the result',
        keywords=["dtype"],
        symptom="to_categorical() got an unexpected keyword argument 'dtype'",
    ),
    Adapt(
        "keras.utils.get_file",
        _DATA + "get_file",
        changed="3.6",
        reason="get_file unpacked an archive beside itself, and with extract=True returned the archive's path.",
        fix="use the folder that get_file now returns",
        keywords=["extract", "untar"],
        silent=True,
        for_old_code=True,
    ),
    *(
        Adapt(f"keras.datasets.{name}.load_data", renamed={"nb_words": "num_words"}, changed="3.0", silent=True)
        for name in ("imdb", "reuters")
    ),
]
