# title: keras-rl
# package: keras-rl==0.4.2
# home needs: keras==2.2.4 pyyaml==5.4.1 scipy==1.4.1 h5py==2.10.0
# home: tf113
# stack: today
# runs: The DQN, SARSA, CEM and DDPG agents train, save, load and act
# first try: Stopped

import random

import numpy as np
from cases import check_each
from keras.backend import clear_session
from keras.layers import Concatenate, Dense, Flatten, Input
from keras.models import Model, Sequential
from keras.optimizers import Adam
from outcome import keep, made_up, made_up_weights
from rl.agents import CEMAgent, DDPGAgent, DQNAgent, SARSAAgent
from rl.core import Env
from rl.memory import EpisodeParameterMemory, SequentialMemory
from rl.policy import BoltzmannQPolicy
from rl.random import OrnsteinUhlenbeckProcess


class Drift(Env):
    """A point that the action pushes, and that should stay near the origin for five steps."""

    def reset(self):
        self.place, self.steps = np.random.uniform(-1, 1, 3), 0
        return self.place

    def step(self, action):
        self.place, self.steps = 0.9 * np.roll(self.place, 1) + 0.3 * (np.sum(action) - 0.5), self.steps + 1
        return self.place, -np.square(self.place).sum(), self.steps == 5, {}

    def close(self):
        pass


def weighted(model):
    model.set_weights(made_up_weights(model.get_weights()))
    return model


def network(outputs, activation="linear"):
    layers = [Flatten(input_shape=(1, 3)), Dense(4, activation="tanh"), Dense(outputs, activation=activation)]
    return weighted(Sequential(layers))


def of_action_and_state(actions):
    action, state = Input((actions,)), Input((1, 3))
    hidden = Dense(4, activation="tanh")(Concatenate()([action, Flatten()(state)]))
    return weighted(Model([action, state], Dense(1)(hidden)))


def replay(actions=2, **options):
    return dict(nb_actions=actions, memory=SequentialMemory(limit=100, window_length=1), batch_size=4, **options)


def dqn(**options):
    agent = DQNAgent(network(2), policy=BoltzmannQPolicy(), **replay(nb_steps_warmup=8, **options))
    weighted(agent.model)
    agent.compile(Adam(lr=0.01), metrics=["mae"])
    return agent, [agent.model, agent.target_model]


def sarsa():
    agent = SARSAAgent(network(2), nb_actions=2, nb_steps_warmup=8)
    agent.compile(Adam(lr=0.01), metrics=["mae"])
    return agent, [agent.model]


def cem():
    memory = EpisodeParameterMemory(limit=100, window_length=1)
    agent = CEMAgent(network(2, "softmax"), 2, memory, batch_size=2, nb_steps_warmup=8, train_interval=1, elite_frac=1)
    agent.compile()
    return agent, [agent.model]


def ddpg():
    critic, noise = of_action_and_state(2), OrnsteinUhlenbeckProcess(size=2, theta=0.15, sigma=0.3)
    options = replay(nb_steps_warmup_critic=8, nb_steps_warmup_actor=8, random_process=noise, target_model_update=0.1)
    agent = DDPGAgent(actor=network(2), critic=critic, critic_action_input=critic.input[0], **options)
    agent.compile(Adam(lr=0.01, clipnorm=1.0), metrics=["mae"])
    return agent, [agent.actor, agent.critic, agent.target_actor, agent.target_critic]


def check(name, make):
    clear_session()
    agent, models = make()
    random.seed(0)
    np.random.seed(0)
    keep(name + " rewards", agent.fit(Drift(), nb_steps=20, verbose=2).history["episode_reward"])
    for position, model in enumerate(models):
        keep(f"{name} model {position}", np.concatenate([weight.ravel() for weight in model.get_weights()]))
    agent.save_weights(name + ".h5f", overwrite=True)
    loaded, models = make()
    loaded.load_weights(name + ".h5f")
    keep(name + " after loading", models[0].predict(made_up("states", (4, 1, 3))))
    np.random.seed(1)
    keep(name + " test", loaded.test(Drift(), nb_episodes=2, visualize=False).history["episode_reward"])


cases = {
    "dqn": lambda: dqn(target_model_update=5, delta_clip=1.0),
    "soft dueling dqn": lambda: dqn(target_model_update=0.1, enable_dueling_network=True),
    "sarsa": sarsa,
    "cem": cem,
    "ddpg": ddpg,
}
check_each(cases, check)
