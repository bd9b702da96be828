"""The differences that remain, each with its reason. A row that no longer differs fails the test, as a new one does."""

import re

# How old code meets a difference. Any other word is the name of the warning that it gets.
ERROR, LEFT = "an error", "no word"


class Known:
    """`patterns` are regular expressions for `name/variant:fact`. Each has to differ in each of the `homes`."""

    def __init__(self, homes, how, reason, *patterns, engines=("keras 3",)):
        self.homes, self.how, self.reason, self.patterns, self.engines = homes, how, reason, patterns, engines

    def covers(self, key):
        return any(re.fullmatch(pattern, key) for pattern in self.patterns)


_ALL, _TF, _EARLY = "keras224 tf115 tf215", "tf115 tf215", "keras224 tf115"

DIFFERENCES = [
    # Refused with an error.
    Known(_ALL, ERROR, "The base class no longer passes its input on.", r"layers.Layer/\w+:made"),
    Known(_TF, ERROR, "Keras 3 has no time_major=.", r"layers.\w+/time_major=True:\w+"),
    Known(_TF, ERROR, "Keras 3 has no RadialConstraint.", "constraints.(RadialC|radial_c)onstraint/.*"),
    Known(_TF, ERROR, "Keras 3 has no causal separable convolution.", "layers.SeparableConv1D/padding=causal:.*"),
    Known(
        _TF,
        ERROR,
        "The stand-in has one implementation, and takes its later arguments by name.",
        "layers.LocallyConnected.D/(implementation=2:.*|keywords:positional)",
    ),
    Known(_TF, ERROR, "A file's stand-in needs custom_objects.", "metrics.MeanRelativeError/compiled:reloaded"),
    Known("tf215", ERROR, "Keras 3 has no such layer.", "layers.experimental.RandomFourierFeatures/.*"),
    Known("tf215", ERROR, "The augmentations take training= only by name.", r"layers.Random\w+/called:by position"),
    Known("tf215", ERROR, "Keras 3 cannot copy this layer's description.", "layers.RandomBrightness/default:reloaded"),
    Known("tf215", ERROR, "name= is now two places later.", r"optimizers.\w+/name=given:positional"),
    Known("tf115", ERROR, "dtype= is honoured only by name.", r"initializers.\w+/dtype=float64:positional"),
    Known("tf115", ERROR, "MeanIoU needs a weight for each value.", "metrics.MeanIoU/weighted:value"),
    Known(
        "keras224",
        ERROR,
        "The stand-ins take their later arguments by name.",
        "layers.(Highway|MaxoutDense)/.*:positional",
    ),
    Known("keras224", ERROR, "The layer takes no mask=.", "layers.ThresholdedReLU/called:by keyword"),
    # Names, types and lists that differ, with the same numbers.
    Known("tf215", LEFT, "The home counted values as samples.", "metrics.R2Score/default:state"),
    Known(_ALL, LEFT, "A weight's name has today's scopes.", r"layers.\w+/default:names"),
    Known(_TF, LEFT, "A metric's weights have its name in front.", r"metrics.\w+/default:names"),
    Known(_TF, LEFT, "The four counts come in another order.", r"metrics.(AUC|\w+At\w+)/default:state"),
    Known(_ALL, LEFT, "The step count and the unused slots are listed otherwise.", r"optimizers.[\w.]+/default:state"),
    Known("tf115", LEFT, "The loss has today's name.", "losses.(KLDivergence|LogCosh)/default:name"),
    Known("tf115", LEFT, "The weight is an integer here.", "metrics.BinaryAccuracy/default:state"),
    Known(
        "tf115",
        LEFT,
        "The result keeps the labels' last axis.",
        "metrics.sparse_top_k_categorical_accuracy/(default|k=2):.*",
    ),
    Known(_EARLY, LEFT, "The epoch that meets a NaN is still validated.", "callbacks.TerminateOnNaN/default:keys"),
    Known("keras224", LEFT, "The hooks of validation, which did not exist, are called.", "callbacks.Callback/.*:hooks"),
    Known("tf215", LEFT, "The emptied folder is removed.", r"callbacks.[\w.]*BackupAndRestore/.*:files"),
    Known(
        "tf215",
        LEFT,
        "A vocabulary is no weight now, and its counts are integers.",
        r"layers.(\w+Lookup|TextVectorization)/(default:(weights|trainable)|output_mode=(multi_hot|count):output)",
    ),
    Known("tf215", LEFT, "adapt() leaves the unused count at zero.", r"layers.Normalization/\w+:step"),
    Known("tf215", LEFT, "Each layer draws a seed of its own.", "layers.RandomCrop/.*:positional"),
    Known("tf215", LEFT, "The home's default name is given.", "optimizers.schedules.CosineDecay/warmup:positional"),
    Known(_TF, LEFT, "The home's default name is given.", r"optimizers.[\w.]*Ftrl/(l2_shrinkage|beta).*:positional"),
    Known("tf115", LEFT, "The home's default is 0, and today's is 0.0.", "layers.ReLU/threshold=0.5:positional"),
]
