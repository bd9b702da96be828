# title: TensorFlow Addons
# package: tensorflow-addons==0.23.0
# wheel: home
# needs: typeguard==2.13.3
# home: tf215
# stack: today
# runs: The optimizers, layers, cells, losses and metrics that need no compiled operation train, save and load
# first try: Stopped

import traceback

import numpy as np
import tensorflow as tf
import tensorflow_addons as tfa
from outcome import keep, made_up, made_up_weights
from tensorflow.keras import layers
from tensorflow.keras.optimizers import legacy
from tensorflow_addons.layers.netvlad import NetVLAD


def weighted(model):
    weights = model.get_weights()
    model.set_weights([old if old.dtype == bool else new for old, new in zip(weights, made_up_weights(weights))])
    return model


def flat(arrays):
    return np.concatenate([np.ravel(array) for array in arrays])


def check_optimizer(name, make):
    """The tokens repeat, and some never come, so the rule for sparse gradients counts too."""
    tokens, y = np.array([[0, 1, 1], [2, 0, 4], [1, 3, 3], [2, 2, 0]]), made_up("y", (4, 3, 2))
    inputs = tf.keras.Input((3,))
    rows = layers.Embedding(6, 4, name="tokens")(inputs) if name != "COCOB" else layers.RepeatVector(3)(inputs)
    hidden = layers.LayerNormalization(name="layer_norm")(layers.Dense(4, name="hidden")(rows))
    model = weighted(tf.keras.Model(inputs, layers.Dense(2, name="head")(hidden)))
    model.compile(make(model), "mse")
    keep(name + " losses", model.fit(tokens, y, batch_size=2, epochs=4, shuffle=False, verbose=0).history["loss"])
    keep(name + " weights", flat(model.get_weights()))
    if name in ("AdamW", "LAMB", "Ranger"):
        model.save("model.h5")
        loaded = tf.keras.models.load_model("model.h5", nested)
        keep(name + " after loading", [loaded.train_on_batch(tokens, y) for _ in range(3)])
    if isinstance(model.optimizer, tfa.optimizers.AveragedOptimizerWrapper):
        model.optimizer.assign_average_vars(model.trainable_variables)
        keep(name + " averages", flat(model.get_weights()))


def check_layer(name, case):
    shape, make = case
    inputs, x = tf.keras.Input(shape), made_up("x", (4, *shape))
    outputs = layers.Dense(2)(layers.Flatten()(make(inputs)))
    model = weighted(tf.keras.Model(inputs, outputs))
    model.compile(tf.keras.optimizers.SGD(0.05), "mse")
    keep(name + " losses", [model.train_on_batch(x, made_up("y", (4, 2))) for _ in range(2)])
    model.save("model.h5")
    keep(name + " after loading", tf.keras.models.load_model("model.h5", nested)(x).numpy())


def classifier(**options):
    model = weighted(tf.keras.Sequential([layers.Dense(4, "softmax", input_shape=(5,))]))
    model.compile(tf.keras.optimizers.SGD(0.5), **options)
    return model


def check_loss(name, case):
    targets, make = case
    history = classifier(loss=make()).fit(features, targets, batch_size=6, epochs=2, shuffle=False, verbose=0).history
    keep(name + " losses", history["loss"])


def check_metric(name, make):
    metric = make()
    model = classifier(loss="categorical_crossentropy", metrics=[metric])
    keep(name, model.fit(features, one_hot, batch_size=6, epochs=2, shuffle=False, verbose=0).history[metric.name])


def check_all(cases, check):
    for name, case in cases.items():
        try:
            check(name, case)
        except Exception:
            print(name, traceback.format_exc())


features, labels = made_up("features", (12, 5), 2), np.arange(12) % 4
one_hot, boxes = np.eye(4, dtype="float32")[labels], np.sort(made_up("boxes", (12, 4)) + 0.5)
# Keras 2.15 saves an object inside another without its registered name.
nested = {name: getattr(tfa.rnn, name) for name in dir(tfa.rnn) if name.endswith("Cell")}
nested["RectifiedAdam"] = tfa.optimizers.RectifiedAdam
rules, spared = tfa.optimizers, ["layer_norm", "head/bias"]
optimizers = {
    "AdamW": lambda model: rules.AdamW(0.05, 0.02, exclude_from_weight_decay=spared),
    "SGDW": lambda model: rules.SGDW(0.05, 0.02, momentum=0.9),
    "RMSpropW": lambda model: rules.extend_with_decoupled_weight_decay(legacy.RMSprop)(0.05, learning_rate=0.02),
    "LazyAdam": lambda model: rules.LazyAdam(0.02),
    "LAMB": lambda model: rules.LAMB(0.05, weight_decay=0.5, exclude_from_weight_decay=spared),
    "RectifiedAdam": lambda model: rules.RectifiedAdam(0.05, weight_decay=0.1, total_steps=10),
    "AdaBelief": lambda model: rules.AdaBelief(0.05),
    "Yogi": lambda model: rules.Yogi(0.02),
    "NovoGrad": lambda model: rules.NovoGrad(0.02, weight_decay=0.1),
    "ProximalAdagrad": lambda model: rules.ProximalAdagrad(0.05, l1_regularization_strength=0.1),
    "ConditionalGradient": lambda model: rules.ConditionalGradient(0.9, 0.1),
    "COCOB": lambda model: rules.COCOB(),
    "Lookahead": lambda model: rules.Lookahead(legacy.Adam(0.02), sync_period=3),
    "Ranger": lambda model: rules.Lookahead(rules.RectifiedAdam(0.05), sync_period=3),
    "MovingAverage": lambda model: rules.MovingAverage(legacy.SGD(0.05, momentum=0.9), 0.7),
    "SWA": lambda model: rules.SWA("adam", start_averaging=2, average_period=2),
    "MultiOptimizer": lambda model: rules.MultiOptimizer(
        [(legacy.Adam(0.02), model.layers[1:3]), (legacy.SGD(0.1), model.layers[3:])]
    ),
    "Cyclical": lambda model: legacy.SGD(rules.Triangular2CyclicalLearningRate(0.01, 0.1, 2)),
}
check_all(optimizers, check_optimizer)

extra, image, series = tfa.layers, (4, 4, 4), (4, 3)
networks = {
    "GroupNormalization": (image, lambda x: extra.InstanceNormalization()(extra.GroupNormalization(2)(x))),
    "FilterResponseNormalization": (image, lambda x: extra.TLU()(extra.FilterResponseNormalization()(x))),
    "WeightNormalization": (image, lambda x: extra.WeightNormalization(layers.Conv2D(2, 2))(x)),
    "SpectralNormalization": (image, lambda x: extra.SpectralNormalization(layers.Conv2D(2, 2))(x)),
    "Pooling": (image, lambda x: extra.SpatialPyramidPooling2D([1, 2])(extra.AdaptiveMaxPooling2D(2)(x))),
    "Activations": (image, lambda x: extra.Sparsemax()(extra.Snake()(extra.GELU()(extra.Maxout(2)(x))))),
    "Functions": (series, lambda x: layers.Dense(3, tfa.activations.mish)(tfa.activations.lisht(x))),
    "PoincareNormalize": (series, lambda x: extra.PoincareNormalize()(extra.AdaptiveAveragePooling1D(2)(x))),
    "StochasticDepth": (series, lambda x: extra.StochasticDepth(1.0)([x, layers.Dense(3)(x)])),
    "MultiHeadAttention": (series, lambda x: extra.MultiHeadAttention(2, 2)([x, x])),
    "NetVLAD": (series, lambda x: NetVLAD(2)(x)),
    "CRF": (series, lambda x: extra.CRF(3)(x)[1]),
    "ESN": (series, lambda x: extra.ESN(3)(x)),
    "LayerNormLSTMCell": (series, lambda x: layers.RNN(tfa.rnn.LayerNormLSTMCell(3))(x)),
    "LayerNormSimpleRNNCell": (series, lambda x: layers.RNN(tfa.rnn.LayerNormSimpleRNNCell(3))(x)),
    "NASCell": (series, lambda x: layers.RNN(tfa.rnn.NASCell(3))(x)),
    "PeepholeLSTMCell": (series, lambda x: layers.RNN(tfa.rnn.PeepholeLSTMCell(3))(x)),
    "NoisyDense": ((3,), lambda x: extra.NoisyDense(3)(x)),
    "PolynomialCrossing": ((3,), lambda x: extra.PolynomialCrossing()((x, x))),
}
check_all(networks, check_layer)

losses = {
    "SigmoidFocalCrossEntropy": (one_hot, tfa.losses.SigmoidFocalCrossEntropy),
    "WeightedKappaLoss": (one_hot, lambda: tfa.losses.WeightedKappaLoss(4)),
    "SparsemaxLoss": (one_hot, tfa.losses.SparsemaxLoss),
    "ContrastiveLoss": (one_hot, tfa.losses.ContrastiveLoss),
    "PinballLoss": (one_hot, lambda: tfa.losses.PinballLoss(0.2)),
    "GIoULoss": (boxes, tfa.losses.GIoULoss),
    "TripletSemiHardLoss": (labels, tfa.losses.TripletSemiHardLoss),
    "TripletHardLoss": (labels, tfa.losses.TripletHardLoss),
    "LiftedStructLoss": (labels, tfa.losses.LiftedStructLoss),
}
check_all(losses, check_loss)

metrics = {
    "CohenKappa": lambda: tfa.metrics.CohenKappa(4, weightage="quadratic"),
    "F1Score": lambda: tfa.metrics.F1Score(4),
    "FBetaScore": lambda: tfa.metrics.FBetaScore(4, "macro", beta=2.0, threshold=0.3),
    "HammingLoss": lambda: tfa.metrics.HammingLoss("multiclass"),
    "MatthewsCorrelationCoefficient": lambda: tfa.metrics.MatthewsCorrelationCoefficient(4),
    "MultiLabelConfusionMatrix": lambda: tfa.metrics.MultiLabelConfusionMatrix(4),
    "RSquare": tfa.metrics.RSquare,
}
check_all(metrics, check_metric)
for mean in (tfa.metrics.GeometricMean, tfa.metrics.HarmonicMean):
    keep(mean.__name__, mean()([1.0, 3.0, 8.0]).numpy())
for correlation in (tfa.metrics.PearsonsCorrelation, tfa.metrics.SpearmansRank, tfa.metrics.KendallsTauB):
    keep(correlation.__name__, correlation(-2, 2, -2, 2, 10, 10)(features[:, 0], features[:, 1]).numpy())
