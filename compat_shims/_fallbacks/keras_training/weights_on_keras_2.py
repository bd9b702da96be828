"""`class_weight` beside `sample_weight` on the last releases of Keras 2."""

from typing import Any

from compat_shims._libraries.keras.shared import training_era
from compat_shims.toolkit import Call


def join_with_sample_weights(call: Call) -> Any:
    import tensorflow as tf

    weigh, era = call.proceed(), call.era()

    @tf.autograph.experimental.do_not_convert
    def weigh_batch(*batch: Any) -> Any:
        if len(batch) < 3 or not isinstance(batch[2], tf.Tensor):
            return weigh(*batch)
        x, y, samples = batch
        if training_era.predates_standalone(era, "2.3", "The use of class_weight beside sample_weight"):
            call.note("sample_weight= takes the place of class_weight=.")
            return batch
        if samples.shape.is_fully_defined():
            return weigh(*batch)
        call.note("Multiplying the class weights by the sample weights.")
        classes = tf.cast(weigh(x, y)[2], samples.dtype)
        return x, y, tf.transpose(tf.transpose(samples) * tf.transpose(classes))

    return weigh_batch
