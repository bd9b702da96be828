"""`tf.contrib.opt`."""

from compat_shims._libraries.tensorflow.contrib.rows import mirrors, written

_DECAY = "AdamWOptimizer MomentumWOptimizer DecoupledWeightDecayExtension extend_with_decoupled_weight_decay"
_OPTIMIZER_MODULES = """
    weight_decay_optimizers nadam_optimizer lazy_adam_optimizer adamax lars_optimizer moving_average_optimizer
    external_optimizer
"""
_IN_KERAS = "port the training loop to Keras, and use the optimizer of that kind in keras.optimizers"

ROWS = [
    *written("opt", f"{__name__}.weight_decay", _DECAY, _IN_KERAS),
    *written("opt", f"{__name__}.adam_variants", "NadamOptimizer LazyAdamOptimizer AdaMaxOptimizer", _IN_KERAS),
    *written("opt", f"{__name__}.lars", "LARSOptimizer", "scale each layer's gradient in the training loop"),
    *written("opt", f"{__name__}.moving_average", "MovingAverageOptimizer", "use tf.train.ExponentialMovingAverage"),
    *written(
        "opt",
        f"{__name__}.external",
        "ExternalOptimizerInterface ScipyOptimizerInterface",
        "call scipy.optimize.minimize on a function that returns the loss and its gradient",
    ),
    *mirrors("opt", "python.training", *("python.training." + each for each in _OPTIMIZER_MODULES.split())),
]
