# stack: today
# reference: tf215
# fails: AssertionError
"""`optimizers.legacy` and the metrics that Keras 3 dropped give what they gave in Keras 2.15."""
import numpy as np
import tensorflow as tf
from data.recorded import compare
from tensorflow.keras.optimizers import legacy

X = np.array([[1.0, -2.0], [0.5, 1.0]], "float32")


def check_every_class():
    results = []
    for name in ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam", "Ftrl"):
        optimizer, weight = getattr(legacy, name)(0.1), tf.Variable([1.0, -2.0])
        for _ in range(3):
            optimizer.apply_gradients([(1e-3 * weight, weight)])
        results.append(weight.numpy())
    return results


def check_decay_survives_saving():
    model = tf.keras.Sequential([tf.keras.Input((2,)), tf.keras.layers.Dense(1, kernel_initializer="ones")])
    model.compile(legacy.SGD(0.1, decay=0.5), "mse", metrics=["mae"])
    model.fit(X, X[:, 0], epochs=2, verbose=0)
    model.save("model.h5")
    resumed = tf.keras.models.load_model("model.h5")
    return resumed.fit(X, X[:, 0], epochs=2, verbose=0).history


def check_lost_metrics():
    relative, each = tf.keras.metrics.MeanRelativeError([1.0, 0.0, 4.0]), tf.keras.metrics.MeanTensor()
    relative.update_state([1.0, 3.0, 2.0], [2.0, 4.0, 8.0], [1.0, 1.0, 2.0])
    each.update_state(X)
    each.update_state(3 * X, [1.0, 0.5])
    return relative.result(), each.result()


compare(globals(), "legacy_optimizers")
