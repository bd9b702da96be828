"""The table that scripts/release_history.py writes, and finding a file's calls in it."""

import ast
import os
from contextlib import suppress
from functools import lru_cache, partial
from typing import Dict, Iterator, NamedTuple, Tuple

from compat_shims.toolkit import Change, Facts, NotApplicable, is_running, resolve, satisfies

_CLASSES = ("data.Dataset", "keras.Model", "train.Checkpoint", "train.CheckpointManager")
# Other topics supply these.
_SUPPLIED = {
    *(("function", keyword) for keyword in ("jit_compile", "reduce_retracing")),
    *(("data.Dataset." + name, "deterministic") for name in ("map", "interleave", "batch")),
    ("data.Dataset.batch", "num_parallel_calls"),
    ("data.Dataset.from_generator", "output_signature"),
    ("keras.Model.evaluate", "return_dict"),
    ("keras.layers.LeakyReLU", "negative_slope"),
}


class Later(NamedTuple):
    """`added` is a release of Keras from 3.0, and otherwise of TensorFlow. `default` is source, empty if required."""

    name: str
    keyword: str
    added: str
    default: str = ""
    former_name: str = ""

    @property
    def is_of_keras_3(self) -> bool:
        return satisfies(self.added, ">=3")

    def is_lacking(self) -> bool:
        if self.is_of_keras_3:
            return is_running("tensorflow", "<2.16") or is_running("keras", "<" + self.added)
        return is_running("tensorflow", "<" + self.added)


@lru_cache(maxsize=None)
def rows() -> Dict[Tuple[str, str], Later]:
    with open(os.path.join(os.path.dirname(__file__), "keywords.txt"), encoding="utf-8") as file:
        every = [Later(*line.split("\t")) for line in file.read().splitlines()]
    return {row[:2]: row for row in every if row[:2] not in _SUPPLIED}


def wrap_for_tensorflow(change: Change) -> None:
    """Until 2.6, tf.keras is no library of its own."""
    has_keras = is_running("tensorflow", "<2.6")
    for written, row in _calls(change):
        if written.startswith("tensorflow.") and (has_keras or not row.name.startswith("keras.")):
            _wrap(change, written, row)


def wrap_for_keras(change: Change) -> None:
    is_bundled = is_running("tensorflow", "<2.6")
    for written, row in _calls(change):
        if row.name.startswith("keras.") and not (is_bundled and written.startswith("tensorflow.")):
            _wrap(change, written, row)


def _calls(change: Change) -> Iterator[Tuple[str, Later]]:
    facts = change.code.facts if change.code else None
    for written, call in _named_calls(facts) if facts else ():
        name = written[len("tensorflow.") :] if written.startswith("tensorflow.") else written
        for keyword in call.keywords:
            row = rows().get((name, keyword.arg or ""))
            if row is not None and row.is_lacking():
                yield written, row


def _named_calls(facts: Facts) -> Iterator[Tuple[str, ast.Call]]:
    """A method may be that of any of the classes. Wrapping the wrong one changes nothing."""
    yield from ((use.name, use.call) for use in facts.uses if use.call and use.call.keywords and not use.conditional)
    for call in facts.calls:
        if call.keywords and isinstance(call.func, ast.Attribute):
            for owner in ("keras.Model", *("tensorflow." + each for each in _CLASSES)):
                yield f"{owner}.{call.func.attr}", call


def _wrap(change: Change, written: str, row: Later) -> None:
    from compat_shims._libraries.tensorflow.backport.later_arguments import translation

    with suppress(NotApplicable):
        # This also loads a lazy module, so that there is something to wrap.
        found = resolve(written)
        if isinstance(found, type) and found.__module__.startswith(("tensorflow.", "keras.")):
            # The written name may be one that we supply.
            written = f"{found.__module__}.{found.__name__}"
        later = [each for each in rows().values() if each.name == row.name and each.is_lacking()]
        change.wrap(written, partial(translation.translate, later))
