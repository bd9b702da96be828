"""An era that the user states is no news to them, unless the program depends on what was not brought back."""

from compat_shims.checking import Subject

_RUNS_A_MODEL = (".fit", ".predict", ".evaluate", "_on_batch(")


def runs_a_model(subject: Subject) -> bool:
    return subject.runs("keras", ">=3") and subject.program_mentions(_RUNS_A_MODEL)
