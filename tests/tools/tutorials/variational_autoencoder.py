# stack: today
# reference: tf215
"""The loss of a variational autoencoder is made of the encoder's tensors."""

import numpy as np
from tensorflow.keras import backend as K
from tensorflow.keras.layers import Dense, Input, Lambda
from tensorflow.keras.models import Model


def sampling(args):
    mean, log_var = args
    return mean + K.exp(0.5 * log_var) * K.random_normal(shape=K.shape(mean))


inputs = Input(shape=(6,))
hidden = Dense(4, activation="relu")(inputs)
z_mean, z_log_var = Dense(2)(hidden), Dense(2)(hidden)
outputs = Dense(6, activation="sigmoid")(Lambda(sampling)([z_mean, z_log_var]))
vae = Model(inputs, outputs)
vae.add_loss(K.mean(-0.5 * K.sum(1 + z_log_var - K.square(z_mean) - K.exp(z_log_var), axis=-1)))
vae.compile(optimizer="adam", loss="mse")
data = np.random.rand(8, 6)
vae.fit(data, data, verbose=0)
