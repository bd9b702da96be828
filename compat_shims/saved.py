"""The stable names of our stand-ins in pickles and model files.

The one for `tf.contrib.training.HParams` is `compat_shims.saved.tensorflow.contrib.training.HParams`.
"""

from compat_shims._engine.patching.supplying import saved_homes

__all__ = ()
__path__ = ()
saved_homes.switch_on()
