# stack: today tf215
# reference: tf115
# fails: Unrecognized keyword arguments passed to Model
"""Layers in Keras 1 spelling compute what Keras 2.2, which still accepted it, computed."""
from keras import layers as L
from keras.models import Model, Sequential
from keras.regularizers import l1_l2, l2

from data.checks import check, fill, run, wave


def result(layers, *shape):
    model = fill(Sequential(layers))
    return model.output_shape, model.predict_on_batch(wave(2, *shape))


@check
def dense():
    model = fill(Sequential([L.Dense(output_dim=2, input_dim=3, init="uniform", W_regularizer=l2(l=0.1)), L.Dropout(p=0.5)]))
    penalty = l1_l2(l1=0.5)
    return model.predict_on_batch(wave(2, 3)), float(penalty.l1), float(penalty.l2)


@check
def images():
    return result([
        L.ZeroPadding2D({"top_pad": 1, "left_pad": 2}, dim_ordering="tf", input_shape=(6, 5, 1)),
        L.Convolution2D(2, 3, 3, activation="relu"),
        L.Convolution2D(nb_filter=2, nb_row=2, nb_col=3, border_mode="same", subsample=(2, 1), bias=False),
        L.BatchNormalization(mode=0, gamma_init="one"),
        L.Deconvolution2D(1, 2, 2, output_shape=(None, 4, 6, 1)),
        L.AveragePooling2D(border_mode="valid"),
    ], 6, 5, 1)


@check
def sequences():
    return result([
        L.Convolution1D(nb_filter=2, filter_length=2, border_mode="same", input_dim=3, input_length=6),
        L.MaxPooling1D(pool_length=2, stride=1),
        L.GRU(output_dim=2, return_sequences=True, consume_less="gpu", dropout_W=0.1),
        L.Bidirectional(L.LSTM(2, forget_bias_init="one")),
    ], 6, 3)


@check
def convolutional_gates():
    return result([L.ConvLSTM2D(1, (2, 2), input_shape=(2, 3, 3, 1))], 2, 3, 3, 1)


@check
def model_keywords():
    x = L.Input(shape=(3,))
    return fill(Model(input=x, output=L.Dense(1)(x))).predict_on_batch(wave(2, 3))


run("keras_1_arguments")
