"""TensorFlow now imports JAX, which draws from NumPy's generator and so moves on a stream that the program seeded."""

import sys
from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, kept

ADVICE: Any = {
    "reason": "Importing TensorFlow now draws from NumPy's generator, if JAX is installed.",
    "fix": "call np.random.seed after the imports",
}


class _States:
    before: Any = None
    after: Any = None


def _seeded_state() -> Any:
    """NumPy drops its generator's entropy in `seed()`."""
    generator = sys.modules.get("numpy.random")
    if generator is None or getattr(getattr(generator.mtrand._rand, "_bit_generator", 0), "_seed_seq", 0) is not None:
        return None
    kind, key, *rest = generator.get_state()
    return (kind, key.tolist(), *rest)


def _note_before(change: Change) -> None:
    kept(_States).before = _seeded_state()


def _note_after(change: Change) -> None:
    kept(_States).after = _seeded_state()


def put_back(change: Change) -> None:
    """The program's age is known only now. If it has drawn since the import, it is too late."""
    states = kept(_States)
    if states.after is None:
        # Keras can finish loading while TensorFlow still is.
        return
    before, states.before = states.before, None
    if before is not None and before != states.after and states.after == _seeded_state():
        change.note()
        sys.modules["numpy.random"].set_state(before)


SHIMS = [
    Patch("tf.numpy_stream.before", _note_before, before="tensorflow", **ADVICE),
    Patch("tf.numpy_stream.after", _note_after, **ADVICE),
    Patch("tf.numpy_stream", put_back, per_file=True, written_before="2.16", **ADVICE),
]
