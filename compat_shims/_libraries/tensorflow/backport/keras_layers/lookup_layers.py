"""The experimental vocabulary layers of TensorFlow 2.1 to 2.5, with the arguments and defaults of 2.6."""

from typing import Any, List, Optional

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted
from compat_shims.toolkit import is_running

leave_unconverted()

_old = tf.keras.layers.experimental.preprocessing
_OLD_MODES = {"multi_hot": "binary", "tf_idf": "tf-idf"}
# Until then padding and unknown words had numbers, but no place in the vocabulary.
_LISTS_SPECIAL_TOKENS = is_running("tensorflow", ">=2.3")


class TextVectorization(_old.TextVectorization):  # type: ignore[name-defined]
    def __init__(
        self,
        max_tokens: Optional[int] = None,
        standardize: Any = "lower_and_strip_punctuation",
        split: Any = "whitespace",
        ngrams: Any = None,
        output_mode: Optional[str] = "int",
        output_sequence_length: Optional[int] = None,
        pad_to_max_tokens: bool = False,
        vocabulary: Any = None,
        **kwargs: Any,
    ) -> None:
        mode = _OLD_MODES.get(output_mode or "", output_mode)
        super().__init__(
            max_tokens, standardize, split, ngrams, mode, output_sequence_length, pad_to_max_tokens, **kwargs
        )
        self._has_padding = mode == "int"
        if vocabulary is not None:
            self.set_vocabulary([word for word in _words(vocabulary) if word not in ("", "[UNK]")])

    def __call__(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        """The old layer takes only a column of texts."""
        texts = inputs if tf.is_tensor(inputs) else tf.convert_to_tensor(inputs)
        rank = texts.shape.ndims
        result = super().__call__(tf.reshape(texts, [-1, 1]) if rank in (0, 1) else texts, *args, **kwargs)
        return result[0] if rank == 0 else result

    def adapt(self, data: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(data, tf.data.Dataset):
            data = tf.data.Dataset.from_tensors(data)
        super().adapt(data.map(lambda texts: tf.reshape(texts, [-1, 1])), *args, **kwargs)

    def get_vocabulary(self) -> List[str]:
        words = [tf.compat.as_text(word) for word in super().get_vocabulary()]
        return words if _LISTS_SPECIAL_TOKENS else [""] * self._has_padding + ["[UNK]"] + words

    def vocabulary_size(self) -> int:
        return len(self.get_vocabulary())


def _words(vocabulary: Any) -> List[str]:
    if isinstance(vocabulary, str):
        with tf.io.gfile.GFile(vocabulary) as file:
            return file.read().splitlines()
    return [tf.compat.as_text(word) for word in vocabulary]


class StringLookup(getattr(_old, "StringLookup", object)):  # type: ignore[misc]
    def __init__(
        self, max_tokens: Optional[int] = None, num_oov_indices: int = 1, mask_token: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(max_tokens, num_oov_indices, mask_token, **kwargs)

    vocabulary_size = TextVectorization.vocabulary_size


class IntegerLookup(getattr(_old, "IntegerLookup", object)):  # type: ignore[misc]
    def __init__(
        self,
        max_tokens: Optional[int] = None,
        num_oov_indices: int = 1,
        mask_token: Optional[int] = None,
        oov_token: int = -1,
        **kwargs: Any,
    ) -> None:
        # A saved configuration has the old names.
        limit, mask = kwargs.pop("max_values", max_tokens), kwargs.pop("mask_value", mask_token)
        super().__init__(limit, num_oov_indices, mask, kwargs.pop("oov_value", oov_token), **kwargs)

    vocabulary_size = TextVectorization.vocabulary_size
