# reference: tf115
"""Two models share one optimizer, and the critic is frozen between their two compiles."""

import numpy as np
from keras.layers import Dense, Input
from keras.layers.advanced_activations import LeakyReLU
from keras.models import Model, Sequential
from keras.optimizers import SGD


class Game:
    def __init__(self):
        optimizer = SGD(0.05, 0.5)
        self.critic = self.network()
        self.critic.compile(loss="mse", optimizer=optimizer)
        self.forger = self.network()
        noise = Input(shape=(1,))
        self.critic.trainable = False
        self.both = Model(noise, self.critic(self.forger(noise)))
        self.both.compile(loss="mse", optimizer=optimizer)

    def network(self):
        return Sequential([Dense(1, kernel_initializer="ones", input_dim=1), LeakyReLU(alpha=0.2)])

    def play(self, noise):
        first = self.critic.train_on_batch(self.forger.predict(noise), np.zeros((2, 1)))
        return [float(first), float(self.both.train_on_batch(noise, np.ones((2, 1))))]


game = Game()
got = [loss for _ in range(3) for loss in game.play(np.array([[1.0], [-2.0]]))]
RECORDED = [0.5032, 0.59445, 0.41544, 0.62537, 0.31345, 0.67416]
np.testing.assert_allclose(got, RECORDED, atol=1e-4)
