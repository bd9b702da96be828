"""An era that the user states is no news to them, unless the program depends on what was not brought back."""

from compat_shims._tools.scanner.subjects import Subject

_RUNS_A_MODEL = (".fit", ".predict", ".evaluate", "_on_batch(")


def leave_doubt(subject: Subject) -> bool:
    if subject.runs("keras", ">=3") and subject.program_mentions(_RUNS_A_MODEL):
        return True
    is_from_version_1 = subject.runs("tensorflow", ">=2") and subject.predates("tensorflow", "2.0")
    return is_from_version_1 and not subject.program_mentions(["disable_v2_behavior"])
