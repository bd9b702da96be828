"""tf-keras has Keras 2.11's optimizers, which ignore `lr=`."""

from compat_shims._libraries.keras.training._common import old_base, old_constructors

SHIMS = [*old_constructors("tf_keras", "on_keras_2", ">=2.11"), old_base("tf_keras")]
