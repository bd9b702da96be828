# compat-shims: keras<2.3
"""Keras 2.2 with every source of chance that `compare` has to align, and then a TensorFlow 1 habit or two."""
import numpy as np
from keras import backend as K
from keras.layers import *
from keras.layers.normalization import BatchNormalization
from keras.models import Model, Sequential
from keras.optimizers import Adam
from keras.preprocessing.image import ImageDataGenerator

images = Sequential([Conv2D(4, 3, input_shape=(6, 6, 1)), BatchNormalization(), Activation("relu"), Flatten(),
                     Dropout(0.3), Dense(3, activation="softmax")])
images.compile(Adam(lr=0.01), "categorical_crossentropy", metrics=["accuracy"])
x, y = np.random.rand(24, 6, 6, 1), np.eye(3)[np.random.randint(0, 3, 24)]
batches = ImageDataGenerator(horizontal_flip=True).flow(x, y, batch_size=8, seed=1)
images.fit_generator(batches, steps_per_epoch=3, epochs=2, validation_data=(x, y), verbose=0)
images.save("model.h5")


def noisy():
    while True:
        rows = np.random.randn(8, 4, 2)
        yield rows, rows


series = Input((4, 2))
code = LSTM(3, dropout=0.2, recurrent_dropout=0.2, return_sequences=True)(series)
code = Lambda(lambda mean: mean + K.random_normal(K.shape(mean)))(TimeDistributed(Dropout(0.2))(code))
coder = Model(series, Dense(2)(code))
coder.compile("rmsprop", "mse")
stream = noisy()
coder.fit_generator(stream, 2, epochs=2, verbose=0)
coder.evaluate_generator(stream, 2)

generator = Sequential([Dense(4, input_dim=2), LeakyReLU(0.2), Dense(4)])
critic = Sequential([Dense(1, input_dim=4, activation="sigmoid")])
critic.compile("sgd", "binary_crossentropy")
critic.trainable = False
gan = Sequential([generator, critic])
gan.compile("adam", "binary_crossentropy")
while True:
    noise = np.random.normal(size=(8, 2))
    critic.train_on_batch(generator.predict(noise), np.zeros(8))
    gan.train_on_batch(noise, np.ones(8))
