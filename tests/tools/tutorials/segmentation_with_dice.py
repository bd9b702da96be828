# stack: today
# reference: tf215
"""A U-Net is trained on masks with a Dice loss."""

import numpy as np
import tensorflow as tf
from tensorflow.keras import backend as K
from tensorflow.keras import layers


def dice_loss(y_true, y_pred):
    y_true, y_pred = K.flatten(y_true), K.flatten(y_pred)
    return 1 - (2 * K.sum(y_true * y_pred) + 1) / (K.sum(y_true) + K.sum(y_pred) + 1)


image = layers.Input((8, 8, 1))
down = layers.Conv2D(2, 3, padding="same", activation="relu")(image)
up = layers.UpSampling2D()(layers.MaxPooling2D()(down))
mask = layers.Conv2D(1, 1, activation="sigmoid")(tf.concat([down, up], axis=-1))
model = tf.keras.Model(image, mask)
model.compile("adam", dice_loss, metrics=["accuracy"])
model.fit(np.ones((2, 8, 8, 1)), np.ones((2, 8, 8, 1)), verbose=0)
