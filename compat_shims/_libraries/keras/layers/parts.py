"""Old arguments and names of initializers, regularizers, constraints, activations and applications."""

from compat_shims.shim import Adapt, Alias, Fallback

_HERE = ".keras_layers."
_INITIALIZERS = (
    "Constant Identity Ones Zeros Orthogonal RandomNormal RandomUniform TruncatedNormal VarianceScaling GlorotNormal "
    "GlorotUniform"
)
_APPLICATIONS = (
    "DenseNet121 InceptionResNetV2 InceptionV3 MobileNet MobileNetV2 ResNet50 ResNet101 VGG16 VGG19 Xception"
)

SHIMS = [
    *(
        Adapt(
            "keras.initializers." + name,
            _HERE + "parts:initializer",
            changed="3.0",
            reason="Initializers no longer take a dtype; the weight has its layer's.",
            fix="remove dtype=",
            keywords=("dtype",),
        )
        for name in _INITIALIZERS.split()
    ),
    *(
        Adapt(
            f"{package}.{kind}.get",
            "compat_shims._libraries.keras.layers.hard_sigmoid:get_custom",
            changed="3.0",
            reason="Keras 2 looked a name up among the custom objects first.",
            fix="pass the object, not its name",
            symptom="Could not interpret",
        )
        for package in ("keras", "keras.src")
        for kind in ("activations", "initializers", "regularizers", "constraints")
    ),
    Adapt(
        "keras.src.activations.get",
        "compat_shims._libraries.keras.layers.hard_sigmoid:get_saved_function",
        changed="3.0",
        reason="Keras 3 saves an activation such as tf.nn.relu under a name that it cannot load.",
        fix='give the activation by its name, as in activation="relu"',
        symptom="Could not locate function",
    ),
    Adapt(
        "keras.src.regularizers.get",
        _HERE + "parts:regularizer_by_name",
        changed="3.0",
        reason='The name "l1_l2" meant both factors at 0.01.',
        fix="pass keras.regularizers.L1L2(0.01, 0.01)",
        symptom="Could not interpret regularizer identifier: l1_l2",
    ),
    Adapt("keras.regularizers.L1", renamed={"l": "l1"}, changed="3.0"),
    Adapt("keras.regularizers.L2", renamed={"l": "l2"}, changed="3.0"),
    Adapt("keras.constraints.MaxNorm", renamed={"m": "max_value"}, changed="2.0"),
    Adapt("keras.constraints.MinMaxNorm", renamed={"low": "min_value", "high": "max_value"}, changed="2.0"),
    Adapt("keras.activations.relu", renamed={"alpha": "negative_slope"}, changed="3.0", for_old_code=True),
    Fallback("keras.regularizers.l1l2", _HERE + "parts:l1_l2", removed="2.0", fix="write L1L2(l1=0.01, l2=0.01)"),
    Alias("keras.regularizers.activity_l1", "keras.regularizers.L1", removed="2.0"),
    Alias("keras.regularizers.activity_l2", "keras.regularizers.L2", removed="2.0"),
    *(
        Adapt(
            "keras.applications." + name,
            _HERE + "parts:application",
            changed="3.0",
            reason="The applications no longer take the Keras modules to build with.",
            fix="remove backend=, layers=, models= and utils=",
            keywords=("backend", "layers", "models", "utils"),
            for_old_code=True,
        )
        for name in _APPLICATIONS.split()
    ),
]
