"""Which Keras `explain` says that a file is for."""

from typing import Optional, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims.checking import Subject


def which_keras(subject: Subject) -> Tuple[str, Optional[str]]:
    era = subject.era("keras")
    source = era.traits.get(dialect.TF_KERAS_PARTS) or era.traits.get(dialect.STANDALONE_PARTS)
    tensorflow = subject.era("tensorflow")
    if not era.precedes("3.0") and (era.follows("3.0") or toolkit.is_running("keras", ">=3")):
        name = "Keras 3"
    elif dialect.is_standalone(era.traits):
        name = "standalone Keras" if era.precedes("2.4") else "tf.keras 2.x" if era.follows("2.4") else "Keras 2"
    elif era.follows("2.3") or tensorflow.follows("2.0"):
        name = "tf.keras 2.x"
    else:
        name = "tf.keras 1.x" if era.precedes("2.3") else "tf.keras"
    return name, source
