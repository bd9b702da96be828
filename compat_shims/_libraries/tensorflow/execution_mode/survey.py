"""Weighing the needs of a whole program's files against each other. Nothing here imports TensorFlow."""

import os
import sys
from functools import lru_cache
from typing import Callable, Iterable, List, Optional

from compat_shims._libraries.tensorflow.execution_mode import needs
from compat_shims._libraries.tensorflow.execution_mode.needs import Line
from compat_shims._libraries.tensorflow.shared.ages import is_old
from compat_shims.toolkit import (
    POSSIBLE,
    SURE,
    Code,
    Program,
    era_of,
    is_running,
    program_of,
    remembered,
    users_program,
)

# These switch the mode, so in code that is not known to be old they count only from a line that is sure to run.
_NEEDS_OF_OLD_CODE = ("runners", "default_graph_runners", "sessions")


class InstalledFiles(List[Code]):
    """Files of installed packages that were written for TensorFlow 1, and that the program plainly relies on."""


class Survey:
    """Each attribute is the line that best shows a need, or None.

    runs         TensorFlow 1 code feeds placeholders or fetches from a session
    compat_runs  code on tf.compat.v1 does
    builds       TensorFlow 1 code uses what only a graph has, such as collections
    keras        a Keras model is trained or run
    eager        something cannot work in graph mode
    """

    def __init__(self, program: Optional[Program] = None, codes: Optional[Iterable[Code]] = None) -> None:
        """Of the user's running program unless another is given, or with `codes` of just those of its files."""
        self._program = program or users_program()
        self._codes = None if codes is None else list(codes)
        fetch = self.line("fetches")
        self.runs = self.line("runners") or (fetch if self.line("sessions") else None)
        self.compat_runs = self.line("compat_runners") or (fetch if self.line("compat_sessions") else None)
        self.builds = self.line("old_builders") or self.line("stated_as_old")

        is_trained = self.line("compiles") or self.line("keras_loads")
        self.keras = self.line("trains") if is_trained else None
        self.keras = self.keras or (self.line("infers") if self.line("keras_models") else None)
        self.eager = best([self.keras if self.keras and keras_needs_eager() else None, self.line("own_eager_idioms")])
        self.eager = self.eager or self.line("modern_script")

    def line(self, need: str) -> Optional[Line]:
        """The line that best shows a need, of those that can run."""
        if self._codes is not None:
            return best(line for code in self._codes for line in lines_in(self._program_of(code), code, need))
        installed = (line for code in remembered(InstalledFiles) for line in lines_in(program_of(code), code, need))
        own = self._program.first(_question(need, True)) or self._program.first(_question(need, False))
        return best([own, *installed])

    def _program_of(self, code: Code) -> Program:
        return program_of(code) if code.is_installed else self._program

    def reason_for_graph_mode(self) -> Optional[Line]:
        """The line for which the whole process should be in graph mode, if there is one."""
        enabler = self.line("enables_eager")
        if enabler and (not self.runs or is_unconditional(enabler)):
            return None
        if not self.runs:
            return None if self.eager or self.keras or self.line("keras_models") else self.builds
        if self.eager is None:
            # Keras 2 can train in either mode, and is at its best in the eager one.
            return self.line("default_graph_runners") if self.keras else self.runs
        if self.eager.certain:
            return None
        # A function that reads a tensor's value is often one for tf.py_function, or one that nothing calls.
        is_slight = self.eager is not self.keras and is_old(self.eager.code, self._program)
        return self.runs if self.runs.certain or is_slight else None

    def may_fail_eagerly(self) -> bool:
        return bool(self.line("compat_runners")) and not self.line("disables_eager")

    def reason_in_ported_code(self) -> Optional[Line]:
        """Late TensorFlow 1 code used tf.compat.v1 and had no eager execution to turn off."""
        if not self.may_fail_eagerly() or self.eager or self.line("enables_eager"):
            return None
        line = self.line("compat_placeholders")
        return line if line and is_unconditional(line) else None

    def keeps_keras_eager(self) -> bool:
        """Whether a call that turns eager execution off would only stop Keras 3 from running."""
        return bool(self.keras and keras_needs_eager()) and not (self.runs or self.compat_runs or self.line("keras_2"))


@lru_cache(maxsize=None)
def _question(need: str, only_certain: bool) -> Callable[[Program, Code], Optional[Line]]:
    def first_line(program: Program, code: Code) -> Optional[Line]:
        return next((line for line in lines_in(program, code, need) if line.certain or not only_certain), None)

    return first_line


def lines_in(program: Program, code: Code, need: str) -> List[Line]:
    found = needs.of(code, program)
    if found is None:
        return []
    if need == "stated_as_old":
        return _stated_as_old(code, program)
    if need == "modern_script":
        return [] if code.is_installed or lines_in(program, code, "runners") else _modern_script(code, program)
    if need == "old_builders":
        lines = found.builders + found.shared_builders if is_old(code, program) else []
    elif need == "own_eager_idioms":
        lines = [] if code.is_installed else found.eager_idioms
    else:
        lines = getattr(found, need)
    least = SURE if lines and need in _NEEDS_OF_OLD_CODE and not is_old(code, program) else POSSIBLE
    return [line for line in lines if program.chance_of(code, line.number) >= least]


def best(lines: Iterable[Optional[Line]]) -> Optional[Line]:
    """The first line that is certain, or else the first."""
    return min(filter(None, lines), key=lambda line: not line.certain, default=None)


def keras_needs_eager() -> bool:
    """Keras 2 has a training loop for graph mode; Keras 3 has none."""
    if os.environ.get("TF_USE_LEGACY_KERAS") in ("true", "True", "1") or not is_running("keras", ">=3"):
        return False
    config = sys.modules.get("keras.src.backend.config")
    return config is None or config.backend() == "tensorflow"


def _stated_as_old(code: Code, program: Program) -> List[Line]:
    era = era_of(code, "tensorflow", program)
    stated = [bound for bound in era.accepted if bound.is_upper and "says tensorflow" in bound.what]
    if not stated or not era.precedes("2.0"):
        return []
    place = program.workspace.code_at(stated[0].file) if stated[0].file else code
    return [Line(place, stated[0].line, stated[0].what, False)]


def _modern_script(code: Code, program: Program) -> List[Line]:
    era = era_of(code, "tensorflow", program)
    bound = era.since if code.module == "__main__" and era.follows("2.0") else None
    return [Line(code, bound.line, bound.what, True)] if bound and bound.file == code.file else []


def is_unconditional(line: Line) -> bool:
    return line.certain and not _text_of(line)[:1].isspace()


def _text_of(line: Line) -> str:
    """To Python, a form feed ends no line, and indentation starts afresh after one."""
    text = line.code.text.encode(errors="replace").splitlines()[line.number - 1].decode()
    return text.rpartition("\f")[2]
