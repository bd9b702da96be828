# title: Stable Baselines
# package: stable-baselines==2.10.2
# needs: gym==0.15.7
# home needs: cloudpickle==1.2.2 pandas==1.0.5 pytz==2020.1 python-dateutil==2.8.2 opencv-python-headless==4.2.0.34
# stack needs: opencv-python-headless==5.1.0.95
# home: tf115
# stack: today
# runs: A2C, ACER, DQN, PPO2, SAC and TD3 learn from a seed, save, load and predict
# first try: Stopped

import gym
import numpy as np
from outcome import keep, made_up, made_up_weights
from stable_baselines import A2C, ACER, DQN, PPO2, SAC, TD3


class Corridor(gym.Env):
    """The agent is paid for staying near the middle."""

    observation_space = gym.spaces.Box(-2, 2, (2,), np.float32)

    def __init__(self, action_space):
        self.action_space = action_space

    def reset(self):
        self.place, self.steps = 0.5, 0
        return np.array([self.place, 0])

    def step(self, action):
        self.place += 0.2 * (action - 0.5 if np.ndim(action) == 0 else action[0])
        self.steps += 1
        return np.array([self.place, self.steps / 6]), -abs(self.place), self.steps == 6, {}


turns, pushes = gym.spaces.Discrete(2), gym.spaces.Box(-1, 1, (1,), np.float32)
replay = {"learning_starts": 8, "batch_size": 4, "buffer_size": 50}
places = made_up("places", (5, 2))

for algorithm, actions, options in [
    (A2C, turns, {}),
    (ACER, turns, {"n_steps": 4, "replay_start": 8, "buffer_size": 50}),
    (DQN, turns, replay),
    (PPO2, pushes, {"n_steps": 8, "nminibatches": 2}),
    (SAC, pushes, replay),
    (TD3, pushes, dict(replay, train_freq=4, gradient_steps=2)),
]:
    name = algorithm.__name__
    model = algorithm("MlpPolicy", Corridor(actions), policy_kwargs={"layers": [4]}, seed=1, n_cpu_tf_sess=1, **options)
    first = model.get_parameters()
    model.load_parameters(dict(zip(first, made_up_weights([np.asarray(each) for each in first.values()]))))
    first = np.concatenate([np.ravel(each) for each in model.get_parameters().values()])
    model.learn(24)
    keep(name + " updates", np.concatenate([np.ravel(each) for each in model.get_parameters().values()]) - first, 1e-2)
    model.save(name)
    loaded = algorithm.load(name)
    chosen = loaded.action_probability(places) if actions is turns else loaded.predict(places, deterministic=True)[0]
    keep(name + " prediction after loading", chosen)
