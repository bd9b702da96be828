"""`tf.contrib.training`, `opt` and `mixed_precision`."""

from compat_shims._libraries.tensorflow.contrib._parts.rows import V1, mirrors, moved, written

_LOOP = "add_gradients_summaries clip_gradient_norms clip_gradient_norms_fn create_train_op multiply_gradients train"
_EVALUATION = """
    StopAfterNEvalsHook SummaryAtEndHook evaluate_once evaluate_repeatedly get_or_create_eval_step
    wait_for_new_checkpoint
"""
_DECAY = "AdamWOptimizer MomentumWOptimizer DecoupledWeightDecayExtension extend_with_decoupled_weight_decay"
_OPTIMIZER_MODULES = """
    weight_decay_optimizers nadam_optimizer lazy_adam_optimizer adamax lars_optimizer moving_average_optimizer
    external_optimizer
"""
_IN_KERAS = "port the training loop to Keras, and use the optimizer of that kind in keras.optimizers"

ROWS = [
    *written("training", "hparams", "HParams parse_values", "keep the settings in a dataclass or argparse.Namespace"),
    *moved("training", "tf_slim.training.training", _LOOP),
    *moved("training", "tf_slim.training.evaluation", _EVALUATION),
    *moved("training", V1 + ".train", "checkpoints_iterator"),
    *written("training", "placement", "GreedyLoadBalancingStrategy byte_size_load_fn", "use tf.distribute"),
    *mirrors("training", "python.training", "python.training.hparam", "python.training.device_setter"),
    *moved("training.python.training", "tf_slim.training", "training evaluation"),
    *written("opt", "optimizers.weight_decay", _DECAY, _IN_KERAS),
    *written("opt", "optimizers.adam_variants", "NadamOptimizer LazyAdamOptimizer AdaMaxOptimizer", _IN_KERAS),
    *written("opt", "optimizers.lars", "LARSOptimizer", "scale each layer's gradient in the training loop"),
    *written("opt", "optimizers.moving_average", "MovingAverageOptimizer", "use tf.train.ExponentialMovingAverage"),
    *written(
        "opt",
        "optimizers.external",
        "ExternalOptimizerInterface ScipyOptimizerInterface",
        "call scipy.optimize.minimize on a function that returns the loss and its gradient",
    ),
    *mirrors("opt", "python.training", *("python.training." + each for each in _OPTIMIZER_MODULES.split())),
]
