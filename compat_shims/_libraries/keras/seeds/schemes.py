"""How each Keras turned a program's seeds into numbers, and which way the calling code expects."""

import random
import sys
import zlib
from typing import Any, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.toolkit import Call, argument

# Up to 2.3: each operation's seed came from NumPy's stream, and so did the shuffles.
STANDALONE = "standalone Keras"
# Most operations were seeded by their position in the graph. The shuffles came from NumPy.
TF_KERAS_1 = "tf.keras 1"
# Up to 2.9: TensorFlow seeded every operation from its global seed.
TF_KERAS_2 = "tf.keras 2"
# From 2.10: the same, but an initializer takes a seed from Python's generator when it is first called.
TF_KERAS_2_10 = "tf.keras 2.10"
IN_A_GRAPH = (STANDALONE, TF_KERAS_1)

_SUBJECT = "What a seed gives"


class _Streams:
    def __init__(self) -> None:
        self.keras: Any = random
        self.spare_source: Any = None
        self.spare = random.Random()


def is_numpy_seeded() -> bool:
    """NumPy drops its generator's entropy in `seed()`, which shows even a call made before we were loaded."""
    return getattr(sys.modules["numpy"].random.mtrand._rand._bit_generator, "_seed_seq", True) is None


def tensorflow_seed() -> Optional[int]:
    if "tensorflow" not in sys.modules:
        return None
    from tensorflow.python.eager import context
    from tensorflow.python.framework import ops

    seed: Optional[int] = context.global_seed() if context.executing_eagerly() else ops.get_default_graph().seed
    return seed


def caller() -> CodeAge:
    """The running code decides, even while it loads a file of another age."""
    return CodeAge(toolkit.caller_code("keras"))


def current(own_seed: Any = None) -> Optional[str]:
    """None if the caller set no seed that its Keras heeded, or if the running Keras draws as its own did."""
    has_tensorflow_seed, has_other = tensorflow_seed() is not None, own_seed is not None or is_numpy_seeded()
    if not has_tensorflow_seed and not has_other:
        return None
    age = caller()
    if not age.is_old:
        return None
    if age.is_before("2.4", "" if age.is_tf_keras else _SUBJECT):
        return TF_KERAS_1 if age.is_tf_keras else STANDALONE if has_other else None
    if not has_tensorflow_seed:
        return None
    if age.precedes("2.10", _SUBJECT):
        return TF_KERAS_2
    return TF_KERAS_2_10 if toolkit.is_running("keras", ">=3") else None


def differs(cause: str) -> None:
    """Say that a seeded program is about to leave its old numbers."""
    outcome = "The seed gives other numbers than it did, from the same distribution."
    toolkit.warn("keras.seeds", f"{cause} {outcome} To compare runs, start both from the same weights.", "keras")


def numpy_seed() -> int:
    """As the backend's random functions drew one."""
    return int(sys.modules["numpy"].random.randint(10**7))


def python_seed() -> int:
    return int(toolkit.remembered(_Streams).keras.randint(1, 10**9))


def restart_keras_stream(call: Call) -> None:
    """Keras 2 kept a generator of its own from then on, and so left Python's to the program."""
    call.proceed()
    toolkit.remembered(_Streams).keras = random.Random(argument(call, 0, "seed"))


def forget_graph_seed(call: Call) -> None:
    """TensorFlow 1's seed belonged to the graph that `clear_session` threw away."""
    call.proceed()
    if tensorflow_seed() is not None and is_numpy_seeded() and caller().is_standalone_before("2.3"):
        call.note("clear_session() drops TensorFlow's seed.", because=caller().because())
        toolkit.resolve("tensorflow.random.set_seed")(None)


def spare_pythons_stream(call: Call) -> Any:
    """Keras 3 draws from Python's generator for each initializer and random layer that it makes."""
    if current() is None or not (is_numpy_seeded() or tensorflow_seed() is not None):
        return call.proceed()
    return spare_seed()


def spare_seed() -> int:
    """For what cannot have its old numbers: a seed that follows from the program's, and uses up none of its streams."""
    from tensorflow.python.eager import context

    _, key, position = sys.modules["numpy"].random.get_state()[:3] if is_numpy_seeded() else (None, b"", 0)
    seed = f"{zlib.crc32(bytes(key))} {position} {tensorflow_seed()}"
    # TensorFlow makes a new generator at each `set_seed`, even for the same seed.
    source, streams = (seed, getattr(context.context(), "_rng", None)), toolkit.remembered(_Streams)
    if source != streams.spare_source:
        streams.spare_source = source
        streams.spare.seed(seed)
    return streams.spare.randint(1, 10**9)
