# title: Tensorforce
# package: tensorforce==0.4.3
# home: tf115
# stack: today
# runs: A DQN and a VPG agent learn, save, load and act
# first try: Other numbers

import numpy as np
import tensorflow as tf
from outcome import keep, made_up, made_up_weights
from tensorforce.agents import DQNAgent, VPGAgent

states, rewards = made_up("states", (12, 3)), made_up("rewards", (12,))


def agent_of(kind, actions, options):
    return kind(
        states={"type": "float", "shape": (3,)},
        actions=actions,
        network=[{"type": "dense", "size": 4, "activation": "tanh"}],
        update_mode={"unit": "timesteps", "batch_size": 4, "frequency": 4},
        memory={"type": "latest", "include_next_states": kind is DQNAgent, "capacity": 20},
        # The gradient for an action that was not taken is only rounding, which the default epsilon makes a step of.
        optimizer={"type": "adam", "learning_rate": 0.01, "epsilon": 1e-4},
        batching_capacity=1,
        **options,
    )


def weights_of(agent):
    weights = agent.model.graph.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES)
    if isinstance(agent, DQNAgent):
        weights += agent.model.target_optimizer_arguments()["variables"]
    return weights


for kind, actions, options in [
    # The target network is copied from the other in no fixed order with that one's update, so here it stays put.
    (DQNAgent, {"type": "int", "num_actions": 3}, {"target_update_weight": 1e-9}),
    (VPGAgent, {"type": "float", "shape": (2,)}, {}),
]:
    agent = agent_of(kind, actions, options)
    session, weights = agent.model.session, weights_of(agent)
    for variable, value in zip(weights, made_up_weights(session.run(weights))):
        variable.load(value, session)
    for step, (state, reward) in enumerate(zip(states, rewards)):
        agent.act(state, deterministic=True)
        agent.observe(terminal=step % 6 == 5, reward=reward)
    keep(kind.__name__ + " weights", np.concatenate([np.ravel(each) for each in session.run(weights)]))
    agent.save_model(kind.__name__ + "/agent")
    agent.close()

    agent = agent_of(kind, actions, options)
    agent.restore_model(kind.__name__)
    chosen = [agent.act(state, deterministic=True, independent=True) for state in states]
    keep(kind.__name__ + " actions after loading", chosen)
    agent.close()
