"""tf.contrib.seq2seq: decoders, their helpers, attention and beam search."""

from typing import List

from compat_shims._libraries.tensorflow.contrib.rows import namespaces, removed
from compat_shims.shim import Explain, Shim

FIX = "write the decoding loop over a tf.keras cell, with tf.keras.layers.Attention"
_MODULES = {
    "helper": "inference_helpers training_helpers",
    "decoder": "decoder",
    "basic_decoder": "basic_decoder",
    "loss": "sequence_loss",
    "attention_wrapper": "attention_memory attention_scores monotonic_attention attention_wrapper",
    "beam_search_decoder": "beam_search beam_scores beams",
    "beam_search_ops": "beams",
}
_FIRST_DESIGN = (
    "attention_decoder_fn_inference attention_decoder_fn_train dynamic_rnn_decoder prepare_attention "
    "simple_decoder_fn_inference simple_decoder_fn_train"
)

SHIMS: List[Shim] = [
    *namespaces(__name__, _MODULES, FIX),
    *(
        Explain(
            "tf.contrib.seq2seq." + name,
            reason="This belongs to the decoder of TensorFlow 1.0, which was soon replaced.",
            fix="use tf.contrib.seq2seq.BasicDecoder, AttentionWrapper and dynamic_decode",
            removed="1.2",
        )
        for name in _FIRST_DESIGN.split()
    ),
    Explain(
        "tf.contrib.seq2seq.python.ops.sampler",
        **removed("use the helpers of tf.contrib.seq2seq", "The samplers moved to TensorFlow Addons, which has ended."),
    ),
]
