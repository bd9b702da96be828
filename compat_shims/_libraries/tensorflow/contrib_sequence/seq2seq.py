"""tf.contrib.seq2seq, and the unrolled models that came before it."""

from typing import Any, List

from compat_shims._libraries.tensorflow.contrib_sequence._parts import part, removed
from compat_shims.shim import Explain

_FIX = "write the decoding loop over a tf.keras cell, with tf.keras.layers.Attention"
_MODULES = {
    "helper": ".helpers .training_helpers",
    "decoder": ".decoder",
    "basic_decoder": ".basic_decoder",
    "loss": ".loss",
    "attention_wrapper": ".attention_memory .attention .monotonic_attention .attention_wrapper",
    "beam_search_decoder": ".beam_search .beam_scores .beams",
    "beam_search_ops": ".beams",
}
_FIRST_DESIGN = (
    "attention_decoder_fn_inference attention_decoder_fn_train dynamic_rnn_decoder prepare_attention "
    "simple_decoder_fn_inference simple_decoder_fn_train"
)

SHIMS: List[Any] = [
    *part("seq2seq", _MODULES, _FIX),
    *part("legacy_seq2seq", {"seq2seq": ".decoders .models .losses"}, _FIX),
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
