"""Weighing the needs of a whole program's files against each other. Nothing here imports TensorFlow."""

import os
import sys
from typing import Iterable, List, Optional

from compat_shims._fallbacks.tf1 import needs
from compat_shims._fallbacks.tf1.needs import Line
from compat_shims._runtime.toolkit import Code, era_of, is_running, program_files

# Files of installed packages that were written for TensorFlow 1, and that the program plainly relies on.
installed_files: List[Code] = []


class Survey:
    """Each attribute is the line that best shows a need, or None.

    runs         TensorFlow 1 code feeds placeholders or fetches from a session
    compat_runs  code on tf.compat.v1 does
    builds       TensorFlow 1 code uses what only a graph has, such as collections
    keras        a Keras model is trained or run
    eager        something cannot work in graph mode
    """

    def __init__(self, codes: Optional[Iterable[Code]] = None) -> None:
        codes = [*program_files(), *installed_files] if codes is None else codes
        self.files = list(filter(None, map(needs.of, codes)))
        fetch = self.line("fetches")
        self.runs = self.line("runners") or (fetch if self.line("sessions") else None)
        self.compat_runs = self.line("compat_runners") or (fetch if self.line("compat_sessions") else None)
        old_files = [each for each in self.files if is_old(each.code)]
        self.builds = best(line for each in old_files for line in each.builders + each.shared_builders)
        self.builds = self.builds or best(_stated_as_old(each.code) for each in old_files)

        is_trained = self.line("compiles") or self.line("keras_loads")
        self.keras = self.line("trains") if is_trained else None
        self.keras = self.keras or (self.line("infers") if self.line("keras_models") else None)
        own_files = [each for each in self.files if not each.code.is_installed]
        idioms = [line for each in own_files for line in each.eager_idioms]
        self.eager = best([self.keras if self.keras and keras_needs_eager() else None, *idioms])
        self.eager = self.eager or best(_modern_script(each.code) for each in own_files if not each.runners)

    def line(self, need: str) -> Optional[Line]:
        return best(line for each in self.files for line in getattr(each, need))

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
        is_slight = self.eager is not self.keras and is_old(self.eager.code)
        return self.runs if self.runs.certain or is_slight else None


def wants_graph_mode(code: Code) -> bool:
    """Whether this file, taken alone, would be given graph mode."""
    return Survey([code]).reason_for_graph_mode() is not None


def best(lines: Iterable[Optional[Line]]) -> Optional[Line]:
    """The first line that is certain, or else the first."""
    return min(filter(None, lines), key=lambda line: not line.certain, default=None)


def is_old(code: Code) -> bool:
    return era_of(code, "tensorflow").precedes("2.0")


def is_modern(code: Code) -> bool:
    return era_of(code, "tensorflow").follows("2.0")


def keras_needs_eager() -> bool:
    """Keras 2 has a training loop for graph mode; Keras 3 has none."""
    if os.environ.get("TF_USE_LEGACY_KERAS") in ("true", "True", "1") or not is_running("keras", ">=3"):
        return False
    config = sys.modules.get("keras.src.backend.config")
    return config is None or config.backend() == "tensorflow"


def _stated_as_old(code: Code) -> Optional[Line]:
    bound = era_of(code, "tensorflow").before
    if bound is None or "says tensorflow" not in bound.what:
        return None
    return Line(
        next((each for each in program_files() if each.file == bound.file), code), bound.line, bound.what, False
    )


def _modern_script(code: Code) -> Optional[Line]:
    bound = era_of(code, "tensorflow").since if code.module == "__main__" and is_modern(code) else None
    return Line(code, bound.line, bound.what, True) if bound and bound.file == code.file else None


def is_unconditional(line: Line) -> bool:
    return line.certain and not line.code.text.splitlines()[line.number - 1][:1].isspace()
