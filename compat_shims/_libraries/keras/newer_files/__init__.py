"""A Keras cannot read the models and weights that a later one wrote, and reads some of the others' wrongly."""

from typing import List, Tuple

from compat_shims.shim import Adapt, Patch

_LOADERS = [
    ("keras.models.load_model", "load_model", "Could not deserialize class 'Functional'"),
    ("keras.models.model_from_json", "model_from_json", "Unknown layer: Functional"),
    ("keras.Model.load_weights", "load_weights", ""),
]


def loaders(prefix: str, versions: str, *more: Tuple[str, str, str]) -> List[Adapt]:
    """The Keras inside an earlier TensorFlow gets these too."""
    return [
        Adapt(
            f"{prefix}{name}.keras_3",
            f"{__name__}.opening:{use}",
            wraps=prefix + name,
            symptom=symptom,
            versions=versions,
            reason="Another release of Keras wrote the file, in forms or with meanings that this one does not know.",
            fix="load the file once, and save it again with this Keras",
            dates_code=False,
        )
        for name, use, symptom in [*_LOADERS, *more]
    ]


SHIMS = [
    *loaders(
        "", ">=2.2,<3", ("keras.saving.load_model", "load_model", "Unrecognized keyword arguments: ['batch_shape']")
    ),
    *(
        Adapt(
            "keras.saving.deserialize_keras_object.later_options",
            f"{__name__}.earlier_keras_3:{use}",
            wraps=name,
            versions=">=3,<3.16",
            reason="A later Keras 3 wrote the file, with options that this one does not know.",
            fix="upgrade Keras, or load the file once and save it again",
            symptom="could not be deserialized properly",
            dates_code=False,
        )
        for name, use in [
            ("keras.src.saving.serialization_lib._retrieve_class_or_fn", "drop_later_defaults"),
            (
                "keras.src.legacy.saving.serialization.class_and_config_for_serialized_keras_object",
                "drop_later_defaults_in_hdf5",
            ),
        ]
    ),
    Patch(
        "keras.checkpoint_keys.keras_3",
        f"{__name__}.checkpoint_hooks:watch",
        versions=">=2.11,<3",
        reason="Keras 3 gives its weights other keys, so tf.train.Checkpoint would find few of them here.",
        fix="restore the checkpoint once, build the model and its optimizer, and save it again",
    ),
]
