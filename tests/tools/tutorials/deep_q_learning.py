# stack: today
# reference: tf215
"""An agent fits one step at a time, and keeps its weights."""

import numpy as np
from tensorflow.keras.layers import Dense
from tensorflow.keras.models import Sequential
from tensorflow.keras.optimizers import Adam


class Agent:
    def __init__(self):
        self.model = Sequential()
        self.model.add(Dense(4, input_dim=2, activation="relu"))
        self.model.add(Dense(2))
        self.model.compile(loss="mse", optimizer=Adam(learning_rate=0.001))

    def replay(self, state):
        self.model.fit(state, self.model.predict(state, verbose=0), verbose=0)

    def save(self, name):
        self.model.save_weights(name)


agent = Agent()
agent.replay(np.ones((1, 2)))
agent.save("cartpole-dqn.h5")
