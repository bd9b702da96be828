"""tf-keras has Keras 2.11's optimizers, which ignore `lr=` and cannot train in a graph."""

from compat_shims._libraries.keras.optimizers.builtin import old_constructors
from compat_shims._libraries.keras.optimizers.graph_mode import in_graphs
from compat_shims._libraries.keras.optimizers.update_rules import old_base

SHIMS = [*old_constructors("tf_keras", "on_keras_2", ">=2.11"), old_base("tf_keras"), *in_graphs("tf_keras", ">=2.11")]
