"""Where tf.compat.v1 itself no longer does what TensorFlow 1 did."""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "tf.get_variable.regularizer",
        ".tf1.drift:regularize_once",
        written_before="2.0",
        per_file=True,
        versions=">=2.0",
        reason="get_variable now calls its regularizer at each use, and collects a stand-in that is not a tensor.",
        fix="pass each regularization loss through tf.convert_to_tensor",
        symptom="'_LazyEvalTensor' object has no attribute",
    ),
    Patch(
        "tf.set_random_seed.operations",
        ".tf1.drift:seed_by_position",
        written_before="2.0",
        mentioning="seed",
        per_file=True,
        versions=">=2.0",
        fidelity="approximate",
        reason="TensorFlow 1 seeded each random operation by its position in the graph. That is restored, so the "
        "numbers are 1.15's up to the first function that now adds a different count of operations.",
        fix="give each random operation its own seed=",
    ),
    Patch(
        "tf.flags.FLAGS._parse_flags",
        ".tf1.drift:parse_flags",
        mentioning="._parse_flags(",
        per_file=True,
        versions=">=1.5",
        fidelity="approximate",
        reason="tf.flags is absl's since TensorFlow 1.5, so FLAGS.__flags holds Flag objects and not their values.",
        fix="call FLAGS(sys.argv), and read FLAGS.flag_values_dict()",
        symptom="_parse_flags",
    ),
]
