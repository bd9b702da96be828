"""What our layers share."""

from typing import Any, Dict

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

leave_unconverted()


class Layer(tf.keras.layers.Layer):
    """Saves the settings that it was given, and lets a saved model find its class."""

    def __init_subclass__(cls) -> None:
        if not cls.__name__.startswith("_"):
            tf.keras.utils.get_custom_objects().setdefault(cls.__name__, cls)

    def remember(self, **settings: Any) -> None:
        # Past the base class, which would turn lists into tracked ones that JSON refuses.
        self.__dict__.update(settings, _settings=(*vars(self).get("_settings", ()), *settings))

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), **{name: vars(self)[name] for name in vars(self).get("_settings", ())}}

    def compute_output_shape(self, input_shape: Any) -> Any:
        return tf.TensorShape(input_shape)

    def floats(self, inputs: Any) -> Any:
        dtype = tf.as_dtype(getattr(self, "_compute_dtype", None) or self.float_type)
        return tf.cast(inputs, dtype if dtype.is_floating else self.float_type)

    @property
    def float_type(self) -> Any:
        """TensorFlow 1 takes a layer's type from its first input, which may be an integer."""
        return self.dtype if self.dtype and tf.as_dtype(self.dtype).is_floating else tf.keras.backend.floatx()
