"""`tf.contrib.training`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, mirrors, moved, written

_LOOP = "add_gradients_summaries clip_gradient_norms clip_gradient_norms_fn create_train_op multiply_gradients train"
_EVALUATION = """
    StopAfterNEvalsHook SummaryAtEndHook evaluate_once evaluate_repeatedly get_or_create_eval_step
    wait_for_new_checkpoint
"""

ROWS = [
    *written(
        "training",
        f"{__name__}.hparams",
        "HParams parse_values",
        "keep the settings in a dataclass or argparse.Namespace",
    ),
    *moved("training", "tf_slim.training.training", _LOOP),
    *moved("training", "tf_slim.training.evaluation", _EVALUATION),
    *moved("training", V1 + ".train", "checkpoints_iterator"),
    *written("training", f"{__name__}.placement", "GreedyLoadBalancingStrategy byte_size_load_fn", "use tf.distribute"),
    *mirrors("training", "python.training", "python.training.hparam", "python.training.device_setter"),
    *moved("training.python.training", "tf_slim.training", "training evaluation"),
]
